//! Undoes the `$schema` that schemars adds.

use std::sync::Arc;

use rmcp::handler::server::tool::ToolRouter;

const DEFAULT_DIALECT: &str = "https://json-schema.org/draft/2020-12/schema";

/// Takes `$schema` off the input and output schema of each of a router's tools.
///
/// schemars adds the key to every schema of a `#[tool]` method, and some hosts refuse it. A schema
/// means the same without it, since 2020-12 is the protocol's default. One that names another
/// dialect keeps the key.
#[must_use]
pub fn without_dialect<S>(mut router: ToolRouter<S>) -> ToolRouter<S> {
    for tool in router.map.values_mut().map(|route| &mut route.attr) {
        for schema in [&mut tool.input_schema].into_iter().chain(&mut tool.output_schema) {
            if schema.get("$schema").is_some_and(|dialect| dialect == DEFAULT_DIALECT) {
                // Unlike `remove`, this keeps the order under serde_json's `preserve_order`.
                Arc::make_mut(schema).retain(|key, _| key != "$schema");
            }
        }
    }
    router
}
