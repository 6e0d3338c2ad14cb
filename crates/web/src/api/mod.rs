//! Pinterest's v5 API.

use crate::routes::Routes;

pub fn routes() -> Routes {
    Routes::default()
}
