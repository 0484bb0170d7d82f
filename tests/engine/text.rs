//! The reader of saved files.

use strew::text::{Line, Lines, clean};

#[test]
fn utf16_is_known_without_a_byte_order_mark() {
    for plain in ["a=b\n", "a=", "茶茶茶茶茶=🍵\n", "これは説明の行です\nあ=い\n"] {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let saved: Vec<u8> = plain.encode_utf16().flat_map(to_bytes).collect();
            assert_eq!(*clean(&saved), *plain.as_bytes(), "{plain}");
        }
    }
}

#[test]
fn a_stray_nul_is_not_utf16() {
    assert_eq!(*clean(b"a\0=b\n"), *b"a\0=b\n");
}

#[test]
fn lone_carriage_returns_keep_their_blank_lines() {
    assert_eq!(*clean(b"a\r\rb\r\r\nc\r\n\r\nd\r\r"), *b"a\n\nb\nc\n\nd\n\n");
}

#[test]
fn a_line_past_the_limit_is_skipped_and_counted() {
    let mut lines = Lines::new(&b"abc\nabcd\nz"[..], 3);
    assert_eq!(lines.next_line().unwrap(), Some((1, Line::Text(b"abc"))));
    assert_eq!(lines.next_line().unwrap(), Some((2, Line::TooLong)));
    assert_eq!(lines.next_line().unwrap(), Some((3, Line::Text(b"z"))));
    assert_eq!(lines.next_line().unwrap(), None);
}
