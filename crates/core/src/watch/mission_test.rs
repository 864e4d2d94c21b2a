use super::mission_values;

#[test]
fn only_the_missions_own_keys_count() {
    let text = "\u{feff}#base a.pop\r\n#base \"b c.pop\"\r\nWaveSchedule {\r\n // CustomNavFile old\r\n \
        customnavfile night [$SIGSEGV]\r\n CustomNavFile day [!$SIGSEGV]\r\n Wave { CustomNavFile inner }";
    assert_eq!(mission_values(text.as_bytes(), "CustomNavFile").unwrap(), ["night"]);
    assert_eq!(mission_values(text.as_bytes(), "#base").unwrap(), ["a.pop", "b c.pop"]);
    assert!(mission_values(&vec![b' '; 9 << 20], "#base").is_err());
}
