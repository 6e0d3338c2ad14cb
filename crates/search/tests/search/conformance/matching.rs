//! What a query finds.

use pinloft_search::{Document, Index, Kind, MAX_QUERY_CHARS, MAX_QUERY_WORDS, Query, Scope};

use crate::fixtures::{NOTHING, assert_finds, find, pin, put, put_titles, query};

pub async fn plurals_match_both_ways(index: &dyn Index) {
    let pairs = [
        ("cake", "cakes"),
        ("berry", "berries"),
        ("cookie", "cookies"),
        ("box", "boxes"),
        ("dress", "dresses"),
        ("tomato", "tomatoes"),
        ("knife", "knives"),
    ];
    for (singular, plural) in pairs {
        // Enough matches that no fallback can be what finds the other form.
        put(index, (1..=12).map(|id| pin(id, "", if id > 6 { singular } else { plural }))).await;
        assert_eq!(find(index, singular).await.len(), 12, "{singular}");
        assert_eq!(find(index, plural).await.len(), 12, "{plural}");
    }
}

pub async fn spelling_differences_are_ignored(index: &dyn Index) {
    let pairs = [
        ("Phở bò", "pho bo"),
        ("đỏ", "do"),
        ("كيك", "کیک"),
        ("مُحَمَّد", "محمد"),
        ("القهوة", "قهوه"),
        ("کتاب\u{200c}ها", "کتابها"),
        ("Café", "cafe\u{301}"),
        ("ＴＯＫＹＯ", "tokyo"),
        ("ｶﾞﾗｽ", "ガラス"),
        ("Straße", "STRASSE"),
        ("İSTANBUL", "ıstanbul"),
        ("ΟΔΟΣ", "οδός"),
        ("Ёлка", "елка"),
        ("Lego™", "lego"),
        ("Anna’s", "anna"),
        ("T-shirt", "tshirt"),
        ("👍🏽", "👍"),
        ("❤\u{fe0f}", "❤"),
        ("۱۴۰۳", "1403"),
    ];
    put(index, (0..).zip(pairs).flat_map(|(n, (a, b))| [pin(2 * n, a, ""), pin(2 * n + 1, "", b)]))
        .await;
    for (n, (a, b)) in (0..).zip(pairs) {
        assert_finds(index, &[(a, &[2 * n, 2 * n + 1]), (b, &[2 * n, 2 * n + 1])]).await;
    }
}

pub async fn words_are_found_in_unspaced_text(index: &dyn Index) {
    put_titles(
        index,
        &[
            "我的猫喜欢巧克力蛋糕",
            "東京でiPhoneケースを買った",
            "สูตรต้มยำกุ้งน้ำข้น",
            "京都の東",
            "yum🍰🇯🇵",
        ],
    )
    .await;
    assert_finds(
        index,
        &[
            ("蛋糕", &[1]),
            ("猫", &[1]),
            ("巧克力", &[1]),
            ("東京", &[2]),
            ("ケース", &[2]),
            ("iphone", &[2]),
            ("กุ้ง", &[3]),
            ("ต้มยำ", &[3]),
            ("ข้าวผัดกุ้ง", &[]),
            ("狗", &[]),
            ("🍰", &[5]),
            ("🇯🇵", &[5]),
            ("🇵🇯", &[]),
            ("yum", &[5]),
        ],
    )
    .await;
}

pub async fn marks_that_make_letters_are_kept(index: &dyn Index) {
    put_titles(index, &["밥", "바다", "케이크를", "काम", "कम", "バス", "パス", "мой", "мои"]).await;
    assert_finds(
        index,
        &[
            ("밥", &[1]),
            ("\u{1107}\u{1161}\u{11b8}", &[1]),
            ("바", &[2]),
            ("케이크", &[3]),
            ("काम", &[4]),
            ("कम", &[5]),
            ("バス", &[6]),
            ("мой", &[8]),
        ],
    )
    .await;
}

pub async fn hashtags_match_exactly(index: &dyn Index) {
    let only_tagged = Document { tags: vec!["SlowCooker".into()], ..pin(4, "", "") };
    put(
        index,
        [pin(1, "", "#Café"), pin(2, "", "cafe"), pin(3, "", "#cafes #東京タワー"), only_tagged],
    )
    .await;
    assert_finds(
        index,
        &[
            ("#cafe", &[1]),
            ("＃CAFÉ", &[1]),
            ("cafe", &[3, 1, 2]),
            ("#caff", &[]),
            ("#東京", &[]),
            ("#東京タワー", &[3]),
            ("#slowcooker", &[4]),
            ("slowcooker", &[4]),
            ("cooker", &[4]),
        ],
    )
    .await;
}

pub async fn usernames_are_found_whole_or_by_part(index: &dyn Index) {
    let person = |id, title| Document { kind: Kind::Person, ..pin(id, title, "") };
    put(
        index,
        [person(1, "Annie Berg anna_b"), person(2, "Anna B Cole acole"), pin(3, "anna_b", "")],
    )
    .await;
    for (text, ids) in
        [("anna_b", &[1, 2][..]), ("@anna_b", &[1, 2]), ("anna", &[2, 1]), ("annab", &[1])]
    {
        let people = Query { kind: Kind::Person, ..query(text) };
        assert_eq!(index.search(&people).await.unwrap(), ids, "{text}");
    }
}

pub async fn punctuation_is_text(index: &dyn Index) {
    put(index, [Document { owners: vec![7], ..pin(1, "cake", "") }, pin(2, "pie", "")]).await;
    for text in ["\"cake", "-cake", "title:cake", "(cake*", "cake~2^", "NOT cake"] {
        assert_eq!(find(index, text).await, [1], "{text}");
    }
    for text in ["*", "*:*", "#", "\"\"", "\\", "?!", "\0", "@7", "^c"] {
        assert_eq!(find(index, text).await, NOTHING, "{text}");
    }
    assert_finds(index, &[("", &[2, 1]), ("  ", &[2, 1])]).await;
}

pub async fn long_queries_are_cut(index: &dyn Index) {
    let words: String = (0..MAX_QUERY_WORDS).map(|n| format!("w{n} ")).collect();
    put(index, [pin(1, "cake pie", &words), pin(2, "cake", &words)]).await;
    assert_eq!(find(index, &format!("{words} pie")).await, [2, 1]);
    assert_eq!(find(index, &format!("cake{} pie", ".".repeat(MAX_QUERY_CHARS))).await, [2, 1]);
    let endless = Query { offset: usize::MAX, limit: usize::MAX, ..query("cake") };
    assert_eq!(index.search(&endless).await.unwrap(), NOTHING);
}

pub async fn the_largest_queries_are_answered(index: &dyn Index) {
    let many: String = ('a'..='z').chain('а'..='е').map(|c| format!("{c}{c}{c}berries ")).collect();
    let (varied, repeated) = (String::from_iter(('a'..='z').cycle().take(64)), "ab".repeat(32));
    let secret = Document { public: false, audience: vec![4999], ..pin(4, "cake", "") };
    put(index, [pin(1, &many, ""), pin(2, &varied, ""), pin(3, &repeated, ""), secret]).await;
    for typing in [false, true] {
        for (text, id) in [(&many, 1), (&varied, 2), (&repeated, 3)] {
            let mistyped = Query { typing, ..query(&text.replacen('b', "x", 1)) };
            assert_eq!(index.search(&mistyped).await.unwrap(), [id], "{text}");
        }
        let unknown = Query { typing, ..query(&"z".repeat(64)) };
        assert_eq!(index.search(&unknown).await.unwrap(), NOTHING);
    }
    let scope = Scope::Visible { audience: (0..5000).collect() };
    assert_eq!(index.search(&Query { scope, ..query("cake") }).await.unwrap(), [4]);
}

pub async fn the_last_word_is_a_prefix_while_typing(index: &dyn Index) {
    put(index, [pin(1, "Red running shoes", ""), pin(2, "Red rug", "#homedecor")]).await;
    put(index, (10..50).map(|id| pin(id, &format!("model{id}"), ""))).await;
    let models: Vec<i64> = (10..50).rev().collect();
    let cases = [
        ("red ru", &[2, 1][..]),
        ("red runni", &[1]),
        ("s", &[1]),
        ("ru ", &[]),
        ("#home", &[2]),
        ("rnuni", &[1]),
        ("mod", &models),
    ];
    for (text, ids) in cases {
        let typing = Query { typing: true, ..query(text) };
        assert_eq!(index.search(&typing).await.unwrap(), ids, "{text}");
    }
    assert_eq!(find(index, "ru").await, NOTHING);
}

pub async fn one_typo_is_forgiven(index: &dyn Index) {
    put_titles(index, &["Chocolate cake", "Chocolate lake", "Dog 2024", "Пирожное"]).await;
    for text in
        ["choclate cake", "chocolatte cake", "chocolate caek", "chokolate ckae", "chocolate caeks"]
    {
        assert_eq!(find(index, text).await, [1], "{text}");
    }
    assert_finds(
        index,
        &[
            ("cake", &[1]),
            ("dgo", &[3]),
            ("dig", &[]),
            ("2025", &[]),
            ("пиражное", &[4]),
            ("chaklate", &[]),
        ],
    )
    .await;
}

pub async fn an_unknown_word_finds_longer_ones(index: &dyn Index) {
    put_titles(index, &["Surfboard", "Lamp", "Lampshade"]).await;
    assert_finds(index, &[("surfing", &[1]), ("lamp", &[2])]).await;
}

pub async fn partial_matches_come_only_without_a_full_one(index: &dyn Index) {
    put_titles(index, &["Giraffe", "Red sofa", "Red velvet cake", "Red car", "A hole in the wall"])
        .await;
    assert_finds(
        index,
        &[
            ("red cake", &[3]),
            ("a cake in the red", &[3]),
            ("cake xyzzy", &[3]),
            ("red velvet sofa", &[3, 2, 4]),
            ("red giraffe", &[1, 4, 3, 2]),
            ("the xyzzy", &[]),
            ("the", &[5]),
        ],
    )
    .await;
}
