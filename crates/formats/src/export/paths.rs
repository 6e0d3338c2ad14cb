//! Turning people's text into names that every file system takes.

use std::collections::HashSet;

const LONGEST_BYTES: usize = 80;

pub fn safe(name: &str) -> String {
    let is_unfit = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    let mut name = name.replace(is_unfit, " ").split_whitespace().collect::<Vec<_>>().join(" ");
    name.truncate(name.floor_char_boundary(LONGEST_BYTES));
    let name = name.trim_matches(['.', ' ']);
    // Windows keeps these for its devices, whatever follows a dot.
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let device = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_device = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"].contains(&device);
    if is_device { format!("_{name}") } else { name.into() }
}

/// The folders within one folder, which must differ by more than case.
#[derive(Default)]
pub struct Siblings(HashSet<String>);

impl Siblings {
    pub fn add(&mut self, name: &str) -> String {
        let base = Some(safe(name)).filter(|name| !name.is_empty()).unwrap_or("Untitled".into());
        let (mut name, mut number) = (base.clone(), 1);
        while !self.0.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{base} ({number})");
        }
        name
    }
}
