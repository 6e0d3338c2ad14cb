//! The OpenAPI description. The handlers give what is their own; what they share is added here.

use axum::http::Method;
use pinloft_domain::Scopes;
use utoipa::{
    PartialSchema,
    openapi::{
        Content, Info, ObjectBuilder, OpenApi, Ref, Required, ResponseBuilder, SecurityRequirement,
        Type,
        path::{ParameterBuilder, ParameterIn},
        security::{Http, HttpAuthScheme, SecurityScheme},
    },
};

use super::{problem::ErrorBody, scopes};

/// Returns the method and path of every operation.
pub fn complete(api: &mut OpenApi) -> Vec<(Method, String)> {
    api.info = Info::new("Pinloft", env!("CARGO_PKG_VERSION"));
    api.security = Some(vec![SecurityRequirement::new("token", [""; 0])]);
    let components = api.components.get_or_insert_default();
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    components.add_security_scheme("token", bearer);
    components.schemas.insert("Error".into(), ErrorBody::schema());
    let error = ResponseBuilder::new()
        .description("An error. What the caller may not see is not found.")
        .content("application/json", Content::new(Some(Ref::from_schema_name("Error"))))
        .build();

    let mut listed = Vec::new();
    for (path, item) in &mut api.paths.paths {
        let names = path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
        let parameters = names.map(|name| {
            let parameter = ParameterBuilder::new().name(name).parameter_in(ParameterIn::Path);
            let text = ObjectBuilder::new().schema_type(Type::String);
            let schema = text.pattern(name.ends_with("_id").then_some("^[0-9]+$"));
            parameter.required(Required::True).schema(Some(schema)).build().into()
        });
        item.parameters = Some(parameters.collect::<Vec<_>>()).filter(|all| !all.is_empty());
        for (method, operation) in [
            (Method::GET, &mut item.get),
            (Method::POST, &mut item.post),
            (Method::PUT, &mut item.put),
            (Method::PATCH, &mut item.patch),
            (Method::DELETE, &mut item.delete),
        ] {
            let Some(operation) = operation else { continue };
            operation.responses.responses.insert("default".into(), error.clone().into());
            match scopes::needed(&method, path) {
                Scopes::NONE => operation.security = Some(Vec::new()),
                needed => operation.description = Some(format!("Scopes: {needed}.")),
            }
            listed.push((method, path.clone()));
        }
    }
    listed
}
