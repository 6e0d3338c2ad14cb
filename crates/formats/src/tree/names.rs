//! The names of a collection's files: relative, with `/` between their parts.

const PICTURE_ENDINGS: [&str; 18] = [
    "avif", "bmp", "gif", "heic", "heif", "jfif", "jpe", "jpeg", "jpg", "m4v", "mov", "mp4", "png",
    "svg", "tif", "tiff", "webm", "webp",
];

/// `None` if the name could lead out of the collection.
pub fn confined(name: &str) -> Option<String> {
    let is_absolute = matches!(name.as_bytes(), [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..]);
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    (!is_absolute && !parts.contains(&"..")).then(|| parts.join("/"))
}

/// What a file manager keeps beside people's files, and does not show them.
pub fn is_hidden(name: &str) -> bool {
    name.split('/').any(|part| {
        part.starts_with('.') || matches!(part, "__MACOSX" | "@eaDir" | "Thumbs.db" | "desktop.ini")
    })
}

/// Only spares looking inside for a format. Whether it is a picture is decided by its bytes.
pub fn is_picture(name: &str) -> bool {
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending).to_ascii_lowercase();
    PICTURE_ENDINGS.contains(&ending.as_str())
}

/// With its last `/`, or empty.
pub fn folder(name: &str) -> &str {
    name.trim_end_matches(|c| c != '/')
}

/// Without its folder and its ending.
pub fn stem(name: &str) -> &str {
    let name = name.rsplit('/').next().unwrap_or(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Sorts as people expect: whatever the case, and with 2 before 10.
pub fn sort_key(name: &str) -> String {
    let mut key = Vec::new();
    for run in
        name.to_lowercase().as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
    {
        if run.first().is_some_and(u8::is_ascii_digit) {
            key.extend(format!("{:03}", run.len()).bytes());
        }
        key.extend(run);
    }
    format!("{}\u{1}{name}", String::from_utf8_lossy(&key).replace('/', "\u{2}"))
}
