//! What all processes agree on about the index, kept in one document of the collection.
//!
//! Only a rebuild writes it, and only over the version that it read. Without it the index is
//! incomplete, so emptying the collection leaves it incomplete whatever is written afterwards.

use std::time::{Duration, SystemTime};

use reqwest::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::collection::{Collection, Seen};
use super::layout::Edition;
use crate::Error;

const ID: &str = "state";
/// As a document's version, asks Solr to refuse the write if the document exists.
const ABSENT: i64 = -1;
/// How long a rebuild may show no progress before another process takes over.
const LEASE: Duration = Duration::from_secs(10);

#[derive(Copy, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    /// The edition that answers.
    pub live: Edition,
    /// The version of the text analysis that built it, or 0 if no rebuild did.
    pub analysis: u32,
    pub rebuild: Option<Rebuild>,
    /// Changes with every write.
    #[serde(skip)]
    pub version: Option<i64>,
}

#[derive(Copy, Clone, Serialize, Deserialize)]
pub struct Rebuild {
    pub edition: Edition,
    pub builder: u64,
    /// How many rebuilds in a row were taken from their builders before this one.
    pub takeovers: u32,
}

#[derive(Deserialize)]
struct Stored {
    state: String,
    #[serde(rename = "_version_")]
    version: i64,
}

impl State {
    /// The editions that a change must reach.
    pub fn editions(&self) -> Vec<Edition> {
        [self.live].into_iter().chain(self.rebuild.map(|rebuild| rebuild.edition)).collect()
    }

    /// The clock keeps editions rising when the state has been lost.
    pub fn next_edition(&self) -> Edition {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
        let next = self.editions().into_iter().map(|edition| edition.0 + 1);
        Edition(next.fold(u64::try_from(now).unwrap_or(0), u64::max))
    }
}

impl Rebuild {
    /// Doubles with each takeover, so that slow builders cannot keep undoing each other's work.
    pub fn lease(&self) -> Duration {
        LEASE * (1 << self.takeovers.min(6))
    }
}

impl Collection {
    pub async fn state(&self) -> Result<State, Error> {
        let Some(stored) = self.get::<Stored>(ID).await? else { return Ok(State::default()) };
        // One that cannot be read is as good as lost, and the next rebuild replaces it.
        let state = serde_json::from_str(&stored.state).unwrap_or_default();
        Ok(State { version: Some(stored.version), ..state })
    }

    /// Starts again if another process changes the state meanwhile.
    pub async fn change_state<T>(
        &self,
        change: impl Fn(&mut State) -> Result<T, Error>,
    ) -> Result<T, Error> {
        loop {
            let mut state = self.state().await?;
            let outcome = change(&mut state)?;
            let (text, version) = (json!(state).to_string(), state.version.unwrap_or(ABSENT));
            let document = json!([{ "id": ID, "state": text, "_version_": version }]);
            match self.update(&document, Seen::Later).await {
                Ok(()) => return Ok(outcome),
                Err(failure) if failure.status == Some(StatusCode::CONFLICT) => {}
                Err(failure) => return Err(failure.into()),
            }
        }
    }
}
