use mcp_tool::McpInput;
use mcp_tool::provider::{AnthropicStrict, OpenAiStrict};

#[derive(McpInput)]
struct Level<T> {
    inner: T,
}

#[derive(McpInput)]
struct Four<T> {
    a: T,
    b: T,
    c: T,
    d: T,
}

#[derive(McpInput)]
struct AndOne<T, U> {
    most: T,
    one_more: U,
}

#[derive(McpInput)]
#[serde(untagged)]
enum Id {
    Number(u8),
    Name(String),
}

#[derive(McpInput)]
enum Ten { A, B, C, D, E, F, G, H, I, J }

type Five<T> = Level<Level<Level<Level<Level<T>>>>>;
type Sixteen<T> = Four<Four<T>>;
type TwentyFour<T> = AndOne<Sixteen<T>, AndOne<Four<T>, Four<T>>>;
type Hundred<T> = Four<AndOne<TwentyFour<T>, T>>;

const LEVELS_FIT: &str = OpenAiStrict::schema::<Five<Five<u8>>>();
const LEVELS: &str = OpenAiStrict::schema::<Five<Five<Level<u8>>>>();

const VALUES_FIT: &str = OpenAiStrict::schema::<Hundred<Ten>>();
const VALUES: &str = OpenAiStrict::schema::<AndOne<Hundred<Ten>, Ten>>();

const OPTIONAL_FIT: &str = AnthropicStrict::schema::<TwentyFour<Option<u8>>>();
const OPTIONAL: &str = AnthropicStrict::schema::<AndOne<TwentyFour<Option<u8>>, Option<u8>>>();

const UNIONS_FIT: &str = AnthropicStrict::schema::<Sixteen<Id>>();
const UNIONS: &str = AnthropicStrict::schema::<AndOne<Sixteen<Id>, Id>>();

const PROPERTIES: &str = OpenAiStrict::schema::<Sixteen<Sixteen<Sixteen<bool>>>>();

fn main() {}
