//! The text functions that the rest of the product uses.

use pinloft_search::{fold, hashtags};

#[test]
fn hashtags_are_found_in_any_script() {
    let text = "#Cake, (#हिन्दी) ＃東京 #کتاب\u{200c}ها 好吃#蛋糕 ❤\u{fe0f}#a_1#2b end.#x";
    let (ranges, tags): (Vec<_>, Vec<_>) = hashtags(text).into_iter().unzip();
    assert_eq!(tags, ["Cake", "हिन्दी", "東京", "کتاب\u{200c}ها", "蛋糕", "a_1", "2b", "x"]);
    assert_eq!(text.get(ranges[0].clone()), Some("#Cake"));
    assert_eq!(text.get(ranges[2].clone()), Some("＃東京"));
}

#[test]
fn numbers_words_and_addresses_hold_no_hashtags() {
    let texts = [
        "#1",
        "#",
        "#_",
        "C#sharp",
        "cafe\u{301}#x",
        "https://example.com/#top",
        "http://host/a-#b",
        "example.com/?q=#x",
        "&#x27;",
        "#\u{fe0f}\u{20e3}a",
    ];
    for text in texts {
        assert_eq!(hashtags(text), [], "{text}");
    }
}

#[test]
fn folding_removes_case_and_accents_but_keeps_letters() {
    assert_eq!(fold("Phở Bò ĐỎ Ｃafé کی"), "pho bo do cafe كي");
    assert_eq!(fold("한국 हिन्दी ガ น้ำ"), "한국 हिन्दी ガ น้\u{e4d}\u{e32}");
}
