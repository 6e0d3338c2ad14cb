//! Answers a query, loosening it step by step while it finds too little.
//!
//! Each step's results rank below those of the steps before. Whether a step is taken depends only
//! on documents in scope and never on the page, so every page is cut from the same list.

use std::collections::HashSet;

use crate::plan::{Clause, Leeway, Pattern, Plan, Word};
use crate::rank::Hit;
use crate::{Error, Query};

/// No page reaches further into the results than this.
pub const MAX_RESULTS: usize = 10_000;

/// With this many results, looser ones would only be noise.
const ENOUGH: usize = 5;

/// Partial matches look at this many of the words.
const MAX_PARTIAL_WORDS: usize = 12;

/// A word with this many matches in scope is as common as any.
const COMMON: usize = 64;

/// A back end, narrowed to one query's kind, scope and order.
pub trait Finder: Sync {
    /// The best `count` matches, in any order.
    fn find(
        &self,
        pattern: &Pattern,
        count: usize,
    ) -> impl Future<Output = Result<Vec<Hit>, Error>> + Send;
}

/// The ids on the query's page.
pub async fn answer(finder: &impl Finder, query: &Query) -> Result<Vec<i64>, Error> {
    let end = query.offset.saturating_add(query.limit).min(MAX_RESULTS);
    let plan = Plan::new(query);
    let mut results = Results { finder, wanted: end.max(ENOUGH), ids: Vec::new() };
    results.append(&plan.exact).await?;
    if results.ids.len() < ENOUGH && !plan.words.is_empty() {
        let close = plan.words.iter().map(|word| word.clause(Leeway::Close));
        results.append(&[Pattern::all(close)]).await?;
        if results.ids.is_empty() {
            results.append_best_guesses(&plan.words).await?;
        }
    }
    Ok(results.ids.into_iter().take(end).skip(query.offset).collect())
}

struct Results<'a, F> {
    finder: &'a F,
    wanted: usize,
    ids: Vec<i64>,
}

impl<F: Finder> Results<'_, F> {
    async fn append(&mut self, patterns: &[Pattern]) -> Result<(), Error> {
        let mut hits = Vec::new();
        for pattern in patterns {
            hits.extend(self.finder.find(pattern, self.wanted).await?);
        }
        hits.sort_unstable_by(|a, b| b.cmp(a));
        let mut seen = HashSet::with_capacity(self.ids.len() + hits.len());
        seen.extend(self.ids.iter().copied());
        self.ids.extend(hits.iter().map(|hit| hit.id).filter(|&id| seen.insert(id)));
        Ok(())
    }

    /// Leaves out stop words, corrects unknown words, and then asks for ever fewer of the rest.
    async fn append_best_guesses(&mut self, words: &[Word]) -> Result<(), Error> {
        let only_stop_words = words.iter().all(Word::is_stop_word);
        let telling = words.iter().filter(|word| only_stop_words || !word.is_stop_word());
        let telling: Vec<&Word> = telling.take(MAX_PARTIAL_WORDS).collect();
        let mut clauses = Vec::new();
        for word in &telling {
            clauses.extend(self.weigh(word).await?);
        }
        let fragments = telling.iter().filter(|word| word.is_fragment()).count();
        let (fewest, most) = (fragments / 2 + 1, clauses.len());
        for needed in (fewest..=most).rev() {
            self.append(&[Pattern { clauses: clauses.clone(), needed }]).await?;
            if self.ids.len() >= if needed == most { 1 } else { ENOUGH } {
                break;
            }
        }
        Ok(())
    }

    /// The strictest clause by which the word finds anything, boosted by how rare it is in scope.
    async fn weigh(&self, word: &Word) -> Result<Option<Clause>, Error> {
        for leeway in [Leeway::Close, Leeway::Loose] {
            let clause = word.clause(leeway);
            let found = self.finder.find(&Pattern::all([clause.clone()]), COMMON).await?.len();
            if let Some(rarity) = COMMON.checked_div(found).and_then(usize::checked_ilog2) {
                return Ok(Some(Clause { boost: clause.boost + rarity, ..clause }));
            }
        }
        Ok(None)
    }
}
