fn serve<T>(arguments: &str) -> Result<(), Box<dyn std::error::Error>>
where
    T: schemars::JsonSchema + serde::de::DeserializeOwned,
{
    println!("{}", schemars::schema_for!(T).as_value());
    #[cfg(not(feature = "value"))]
    std::hint::black_box(serde_json::from_str::<T>(arguments)?);
    #[cfg(feature = "value")]
    std::hint::black_box(serde_json::from_value::<T>(serde_json::from_str(arguments)?)?);
    Ok(())
}
