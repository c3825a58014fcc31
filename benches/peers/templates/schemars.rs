fn serve<T>(arguments: &str) -> Result<(), Box<dyn std::error::Error>>
where
    T: schemars::JsonSchema + serde::de::DeserializeOwned,
{
    println!("{}", schemars::schema_for!(T).as_value());
    std::hint::black_box(serde_json::from_str::<T>(arguments)?);
    Ok(())
}
