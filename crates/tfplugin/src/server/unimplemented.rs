//! Answers for actions, which the schema declares and tfaws cannot run yet. They validate, so `count = 0` works.

use prost::Message;
use prost::bytes::Bytes;

use super::calls::Reply;
use crate::Diagnostic;
use crate::proto::{self, ActionEvent, DiagnosticsReply};

/// None if the protocol has no such method.
pub fn answer(method: &str, proto::Named { name }: proto::Named) -> Option<Bytes> {
    let refusal = DiagnosticsReply::failed(Diagnostic::error(
        format!("tfaws does not implement the action {name} yet"),
        "Use HashiCorp's provider for this configuration.",
    ));
    let reply = match method {
        "ValidateActionConfig" => Vec::new(),
        "PlanAction" => refusal.encode_to_vec(),
        "InvokeAction" => ActionEvent { completed: Some(refusal) }.encode_to_vec(),
        _ => return None,
    };
    Some(reply.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reply(method: &str) -> String {
        let bytes = answer(method, proto::Named { name: "some_thing".to_owned() }).unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    #[test]
    fn each_refusal_names_the_action() {
        for method in ["PlanAction", "InvokeAction"] {
            assert!(reply(method).contains("tfaws does not implement the action some_thing yet"));
        }
    }

    #[test]
    fn validation_succeeds() {
        assert_eq!(reply("ValidateActionConfig"), "");
    }
}
