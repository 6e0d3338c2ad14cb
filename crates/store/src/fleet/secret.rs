//! A password or key in the config file: written there, or read from a file or the environment.

use std::{fmt, path::PathBuf};

use serde::Deserialize;

#[derive(Clone, Deserialize)]
#[serde(try_from = "Source")]
pub struct Secret(String);

#[derive(Deserialize)]
#[serde(untagged, expecting = r#"a secret is "text", { file = "path" } or { env = "NAME" }"#)]
enum Source {
    Text(String),
    File { file: PathBuf },
    Environment { env: String },
}

impl TryFrom<Source> for Secret {
    type Error = String;

    fn try_from(source: Source) -> Result<Self, String> {
        match source {
            Source::Text(text) => Ok(text),
            Source::File { file } => std::fs::read_to_string(&file)
                .map(|text| text.trim_end_matches(['\r', '\n']).into())
                .map_err(|error| format!("{}: {error}", file.display())),
            Source::Environment { env } => {
                std::env::var(&env).map_err(|_| format!("the variable {env} is not set"))
            }
        }
        .map(Self)
    }
}

impl Secret {
    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(secret)")
    }
}
