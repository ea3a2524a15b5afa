//! The plan rules of `aws_network_interface`.

use planner::{Draft, Rules, checks};
use tfplugin::{Diagnostic, Value};

/// The set, the count and the list that each describe the same addresses.
const FORMS: [[&str; 3]; 2] = [
    ["private_ips", "private_ips_count", "private_ip_list"],
    ["ipv6_addresses", "ipv6_address_count", "ipv6_address_list"],
];

pub fn rules() -> Rules {
    Rules::default()
        .check("ipv4_prefixes", checks::ipv4_cidr)
        .check("ipv6_addresses", checks::ipv6_address)
        .check("ipv6_prefixes", checks::ipv6_cidr)
        .replace_if("enable_primary_ipv6", |old, new| old.is_true() && !new.is_true())
        .in_place(&["private_ips", "private_ip_list"])
        // An interface always has an address, so an empty set leaves it to AWS.
        .kept_when_unset("private_ips")
        .rule(replace_for_another_primary)
        .rule(forget_other_forms)
}

/// An interface keeps its primary address for life.
fn replace_for_another_primary(draft: &mut Draft) -> Result<(), Diagnostic> {
    let primary = draft.prior.get("private_ip");
    if draft.get("private_ip_list_enabled").is_true() {
        let (old, new) = (draft.prior.get("private_ip_list"), draft.get("private_ip_list"));
        if old.is_set() && new.is_set() && old.first() != new.first() {
            draft.replace("private_ip_list");
        }
    } else if primary.is_set()
        && draft.changed("private_ips")
        && !draft.get("private_ips").items().contains(primary)
    {
        draft.replace("private_ips");
    }
    Ok(())
}

fn forget_other_forms(draft: &mut Draft) -> Result<(), Diagnostic> {
    for [set, count, list] in FORMS {
        let is_ordered = draft.get(&format!("{list}_enabled")).is_true();
        let changed = [set, count, list].map(|name| draft.changed(name));
        let is_due = if is_ordered { changed[2] } else { changed[0] || changed[1] };
        for name in [set, count, list] {
            if is_due && draft.config.get(name).is_null() {
                draft.set(name, Value::Unknown);
            }
        }
    }
    Ok(())
}
