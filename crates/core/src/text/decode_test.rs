use super::*;

#[test]
fn every_encoding_gives_the_same_text() {
    let text = "name \"café €\"\r\n";
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [
        text.as_bytes().to_vec(),
        [b"\xef\xbb\xbf", text.as_bytes()].concat(),
        [b"\xff\xfe", &little[..]].concat(),
        [b"\xfe\xff", &big[..]].concat(),
        b"name \"caf\xe9 \x80\"\r\n".to_vec(),
    ] {
        assert_eq!(decode(&bytes).unwrap(), text, "{bytes:x?}");
    }
}

#[test]
fn a_closing_nul_is_not_taken_for_utf16() {
    assert_eq!(decode(b"{}\n\0").unwrap(), "{}\n\0");
}

#[test]
fn other_encodings_and_oversized_texts_are_refused() {
    for bytes in [&b"\xff\xfe\0\0a\0\0\0"[..], b"\0\0\xfe\xff\0\0\0a", b"a\0b\0", b"\0a\0b"] {
        assert!(decode(bytes).unwrap_err().cause.contains("save it as UTF-8"), "{bytes:x?}");
    }
    assert!(decode(&vec![0; MAX_TEXT_BYTES + 1]).unwrap_err().cause.contains("256 MiB"));
}
