//! The router, which keeps a list of its routes so that a test can visit every one.

use axum::{
    Router,
    handler::Handler,
    http::Method,
    routing::{self, MethodRouter},
};

use crate::{App, api, guards, media, monitoring, pages};

#[derive(Default)]
pub struct Routes {
    pub router: Router<App>,
    pub listed: Vec<(Method, String)>,
}

impl Routes {
    pub fn get<T: 'static>(self, path: &str, handler: impl Handler<T, App>) -> Self {
        self.add(Method::GET, path, routing::get(handler))
    }

    pub fn post<T: 'static>(self, path: &str, handler: impl Handler<T, App>) -> Self {
        self.add(Method::POST, path, routing::post(handler))
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.listed.extend(other.listed);
        Self { router: self.router.merge(other.router), ..self }
    }

    /// Changes the routes added so far, as with a layer.
    pub fn map(self, change: impl FnOnce(Router<App>) -> Router<App>) -> Self {
        Self { router: change(self.router), ..self }
    }

    fn add(mut self, method: Method, path: &str, handler: MethodRouter<App>) -> Self {
        self.listed.push((method, path.into()));
        Self { router: self.router.route(path, handler), ..self }
    }
}

pub fn site() -> Routes {
    pages::routes()
        .map(|router| guards::for_browsers(router.fallback(pages::not_found)))
        .merge(api::routes())
        .get("/media/{image}/{size}", media::picture)
        .get("/healthz", || async { "ok\n" })
        .get("/readyz", monitoring::readiness)
}

/// The method and path pattern of everything that the site answers.
pub fn all_routes() -> Vec<(Method, String)> {
    site().listed
}
