//! Two processes that share one index in Solr.

mod needs_fleet;
mod processes;
