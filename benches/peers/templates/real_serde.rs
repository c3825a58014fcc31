pub struct Entry {
    pub from_text: fn(&str) -> bool,
    pub from_owned: fn(serde_json::Value) -> bool,
}

const fn entry<T: serde::de::DeserializeOwned>() -> Entry {
    Entry {
        from_text: |text| std::hint::black_box(&serde_json::from_str::<T>(text)).is_ok(),
        from_owned: |value| std::hint::black_box(&serde_json::from_value::<T>(value)).is_ok(),
    }
}
