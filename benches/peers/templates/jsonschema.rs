fn serve<T>(arguments: &str) -> Result<(), Box<dyn std::error::Error>>
where
    T: schemars::JsonSchema + serde::de::DeserializeOwned,
{
    let schema = schemars::schema_for!(T).to_value();
    println!("{schema}");
    let call = serde_json::from_str(arguments)?;
    jsonschema::validator_for(&schema)?.validate(&call).map_err(|error| error.to_string())?;
    std::hint::black_box(serde_json::from_value::<T>(call)?);
    Ok(())
}
