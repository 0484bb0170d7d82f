//! Where in a record its program is: a string, or a chat.

use std::borrow::Cow;

use crate::json::{JsonFault, Object, Raw};

const FIELDS: [&str; 3] = ["program", "completion", "solution"];
/// Parts of a message that are a model's drafts.
const THINKING_PARTS: [&str; 3] = ["thinking", "reasoning", "reasoning_text"];

/// The name of the field that holds the record's program, or its lack of one.
///
/// A data set's `solution` is often the right answer, so it must never stand in for a completion that is null.
pub(super) fn field(record: &Object<'_>) -> Option<&'static str> {
    let [program, completion, solution] = FIELDS;
    record
        .get(program)
        .map(|_| program)
        .or_else(|| [completion, program, solution].into_iter().find(|it| record.has(it)))
}

/// The text of the answer in `field`, or `None` if the model gave none.
pub(super) fn text<'a>(record: &Object<'a>, field: Option<&str>) -> Result<Option<Cow<'a, [u8]>>, JsonFault> {
    let missing = || record.fault("", format!("the field `{}` is missing", FIELDS.join("` or `")));
    let field = field.ok_or_else(missing)?;
    let Some(value) = record.get(field) else { return Ok(None) };
    let misshapen = || record.fault(field, format!("`{field}` must be a string, or a list of messages"));
    if value.get().starts_with('"') {
        return record.bytes(field);
    }
    let messages = objects(record, value).ok_or_else(misshapen)?;
    if !messages.iter().all(|message| message.has("role")) {
        return Err(record.fault(field, format!("each message of `{field}` must have a `role`")));
    }
    let is_assistant =
        |message: &&Object<'_>| message.label("role").is_some_and(|it| it.eq_ignore_ascii_case("assistant"));
    messages.iter().rfind(is_assistant).map_or(Ok(None), content)
}

/// The answer in a chat, which is given as JSON: the text of the last message from the assistant, as in a record.
/// `None` if there is no such text, or if this is no chat.
///
/// ```
/// let chat = br#"[{"role": "user", "content": "Go."}, {"role": "assistant", "content": [{"text": "a=b"}]}]"#;
/// assert_eq!(strew::batch::chat_answer(chat).unwrap(), b"a=b");
/// assert_eq!(strew::batch::chat_answer(b"[1, 2]"), None);
/// ```
pub fn chat_answer(chat: &[u8]) -> Option<Vec<u8>> {
    let record = [br#"{"chat":"#, chat, b"}"].concat();
    Some(text(&Object::parse(&record).ok()?, Some("chat")).ok()??.into_owned())
}

/// A list of objects, or one by itself.
fn objects<'a>(owner: &Object<'a>, value: Raw<'a>) -> Option<Vec<Object<'a>>> {
    let values = value.items().unwrap_or_else(|| vec![value]);
    values.into_iter().map(|value| owner.nested(value)).collect()
}

fn content<'a>(message: &Object<'a>) -> Result<Option<Cow<'a, [u8]>>, JsonFault> {
    let Some(value) = message.get("content").filter(|value| !value.get().starts_with('"')) else {
        return message.bytes("content");
    };
    let misshapen =
        || message.fault("content", "`content` must be a string, or a list of parts with `text`".to_owned());
    let mut joined: Option<Vec<u8>> = None;
    for part in objects(message, value).ok_or_else(misshapen)? {
        let is_draft = part.label("type").is_some_and(|kind| THINKING_PARTS.contains(&&*kind));
        if let Some(text) = part.bytes("text")?.filter(|_| !is_draft) {
            joined.get_or_insert_default().extend_from_slice(&text);
        }
    }
    Ok(joined.map(Cow::Owned))
}
