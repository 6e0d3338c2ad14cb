//! Walks through the documents of a segment that match one clause.

use std::cmp::Reverse;

use tantivy::postings::{Postings, SegmentPostings, TermInfo};
use tantivy::query::FuzzyTermQuery;
use tantivy::schema::{Field, IndexRecordOption::WithFreqs};
use tantivy::{DocId, DocSet, InvertedIndexReader, TERMINATED, Term};

use crate::Error;
use crate::plan::{Clause, Terms};

/// Every step looks at each open list, so the shorter ones beyond these are read in advance.
/// None is dropped: a cap on terms would let secret words push others out.
const OPEN_LISTS: usize = 12;

/// The terms of a clause, looked up in each of several dictionaries.
pub fn look_up(
    clause: &Clause,
    field: Field,
    indexes: &[&InvertedIndexReader],
) -> Result<Vec<Vec<TermInfo>>, Error> {
    let mut found = vec![Vec::new(); indexes.len()];
    for terms in &clause.any_of {
        let dictionaries = indexes.iter().map(|index| index.terms()).zip(&mut found);
        match terms {
            Terms::Exactly(term) => {
                for (dictionary, found) in dictionaries {
                    found.extend(dictionary.get(term)?);
                }
            }
            Terms::StartingWith(prefix) => {
                let end = [prefix.as_bytes(), &[u8::MAX]].concat();
                for (dictionary, found) in dictionaries {
                    let mut stream = dictionary.range().ge(prefix).lt(&end).into_stream()?;
                    found.extend(std::iter::from_fn(|| Some(stream.next()?.1.clone())));
                }
            }
            Terms::Near { word, unfinished } => {
                let near =
                    if *unfinished { FuzzyTermQuery::new_prefix } else { FuzzyTermQuery::new };
                let automaton = near(Term::from_field_text(field, word), 1, true).automaton()?;
                for (dictionary, found) in dictionaries {
                    // What sorts before "a" is not a word.
                    let mut stream = dictionary.search(&automaton).ge("a").into_stream()?;
                    found.extend(std::iter::from_fn(|| Some(stream.next()?.1.clone())));
                }
            }
        }
    }
    Ok(found)
}

pub struct Cursor {
    /// The current document, or `TERMINATED`.
    pub doc: DocId,
    /// Roughly how many documents match.
    pub size: u64,
    boost: u32,
    lists: Vec<SegmentPostings>,
    /// Documents with their weights, the next one and its highest weight last.
    read_ahead: Vec<(Reverse<DocId>, u32)>,
}

impl Cursor {
    pub fn open(
        index: &InvertedIndexReader,
        mut terms: Vec<TermInfo>,
        boost: u32,
    ) -> Result<Cursor, Error> {
        terms.sort_unstable_by_key(|term| (Reverse(term.doc_freq), term.postings_range.start));
        terms.dedup();
        let size = terms.iter().map(|term| u64::from(term.doc_freq)).sum();
        let mut lists = Vec::with_capacity(terms.len().min(OPEN_LISTS));
        let mut read_ahead = Vec::new();
        for term in &terms {
            let mut list = index.read_postings_from_terminfo(term, WithFreqs)?;
            if lists.len() < OPEN_LISTS {
                lists.push(list);
                continue;
            }
            while list.doc() != TERMINATED {
                read_ahead.push((Reverse(list.doc()), list.term_freq()));
                list.advance();
            }
        }
        read_ahead.sort_unstable();
        let mut cursor = Cursor { doc: 0, size, boost, lists, read_ahead };
        cursor.move_to(0);
        Ok(cursor)
    }

    /// Goes forward to the first document at or after `target`.
    #[inline]
    pub fn seek(&mut self, target: DocId) -> DocId {
        if self.doc < target {
            self.move_to(target);
        }
        self.doc
    }

    #[inline]
    fn move_to(&mut self, target: DocId) {
        while self.read_ahead.pop_if(|(doc, _)| doc.0 < target).is_some() {}
        self.doc = self.read_ahead.last().map_or(TERMINATED, |(doc, _)| doc.0);
        for list in &mut self.lists {
            let doc = if list.doc() < target { list.seek(target) } else { list.doc() };
            self.doc = self.doc.min(doc);
        }
    }

    /// What the clause adds to the current document's relevance.
    pub fn relevance(&self) -> u32 {
        let open = self.lists.iter().filter(|list| list.doc() == self.doc).map(Postings::term_freq);
        let read = self.read_ahead.last().filter(|(doc, _)| doc.0 == self.doc);
        open.fold(read.map_or(0, |&(_, weight)| weight), u32::max) * self.boost
    }
}
