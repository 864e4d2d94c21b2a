//! KeyValues as a tree, stored flat so that neither building nor dropping it recurses.

use super::{Dialect, Event, MAX_ENTRIES, Reader, Span, TextError, Token};

struct Node {
    key: Span,
    /// `None` for a block.
    value: Option<Span>,
    /// Empty when there is none.
    condition: Span,
    /// How many of the following nodes lie inside this one.
    descendants: u32,
}

/// A whole KeyValues text. Repeated keys are kept, in order.
pub struct Document<'a> {
    text: &'a str,
    nodes: Vec<Node>,
    forgiven: Option<TextError>,
}

impl<'a> Document<'a> {
    /// Parses a text that came from [`super::decode`].
    pub fn parse(text: &'a str, dialect: Dialect) -> Result<Self, TextError> {
        let mut reader = Reader::new(text, dialect);
        let mut nodes: Vec<Node> = Vec::new();
        let mut open = Vec::new();
        while let Some(event) = reader.next_event()? {
            let (key, value, condition) = match event {
                Event::Pair { key, value, condition } => (key, Some(value.span), condition),
                Event::Open { key, condition } => {
                    open.push(nodes.len());
                    (key, None, condition)
                }
                Event::Close => {
                    if let Some(block) = open.pop() {
                        nodes[block].descendants = (nodes.len() - block - 1) as u32;
                    }
                    continue;
                }
            };
            if nodes.len() == MAX_ENTRIES {
                let cause = format!("the text has more keys than the limit of {MAX_ENTRIES}");
                return Err(TextError::at(text, key.span, cause));
            }
            let condition = condition.map_or(Span::default(), |token| token.span);
            nodes.push(Node { key: key.span, value, condition, descendants: 0 });
        }
        Ok(Self { text, nodes, forgiven: reader.forgiven().cloned() })
    }

    /// The number of entries at all levels.
    pub fn entry_count(&self) -> usize {
        self.nodes.len()
    }

    /// The top-level entries.
    pub fn entries(&self) -> Entries<'_> {
        Entries { text: self.text, nodes: &self.nodes }
    }

    /// The first fault that [`Dialect::Mission`] passed over.
    pub fn forgiven(&self) -> Option<&TextError> {
        self.forgiven.as_ref()
    }
}

/// A key with its value or its block.
#[derive(Clone)]
pub struct Entry<'a> {
    /// The key, or the block's name.
    pub key: Token<'a>,
    /// `None` for a block.
    pub value: Option<Token<'a>>,
    /// What stood in square brackets, such as `$SIGSEGV`.
    pub condition: Option<Token<'a>>,
    children: Entries<'a>,
}

impl<'a> Entry<'a> {
    /// The entries directly inside a block; none for a pair.
    pub fn children(&self) -> Entries<'a> {
        self.children.clone()
    }

    /// The value of the first pair called `key` directly inside this block, in any case.
    pub fn get(&self, key: &str) -> Option<Token<'a>> {
        self.children().filter(|child| child.key.is(key)).find_map(|child| child.value)
    }
}

/// The entries of one level, in file order.
#[derive(Clone)]
pub struct Entries<'a> {
    text: &'a str,
    nodes: &'a [Node],
}

impl<'a> Iterator for Entries<'a> {
    type Item = Entry<'a>;

    fn next(&mut self) -> Option<Entry<'a>> {
        let (node, rest) = self.nodes.split_first()?;
        let (inside, after) = rest.split_at(node.descendants as usize);
        self.nodes = after;
        let text = self.text;
        let token = |span: Span| Token { text: &text[span.range()], span };
        Some(Entry {
            key: token(node.key),
            value: node.value.map(token),
            condition: Some(token(node.condition)).filter(|condition| !condition.text.is_empty()),
            children: Entries { text, nodes: inside },
        })
    }
}
