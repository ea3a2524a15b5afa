//! Known encodings, and seeded round trips.

use fastrand::Rng;
use serde_json::json;

use super::*;

fn ty(notation: serde_json::Value) -> Type {
    Type::from_json(&notation).unwrap()
}

fn random_type(rng: &mut Rng, depth: u8) -> Type {
    let inner = |rng: &mut Rng| random_type(rng, depth - 1);
    match rng.u8(..if depth == 0 { 4 } else { 8 }) {
        0 => Type::Bool,
        1 => Type::Number,
        2 => Type::String,
        3 => Type::Dynamic,
        4 => Type::List(inner(rng).into()),
        5 => Type::Set(inner(rng).into()),
        6 => Type::Map(inner(rng).into()),
        _ => Type::Object((0..rng.u8(..4)).map(|_| (random_text(rng), inner(rng))).collect()),
    }
}

fn random_text(rng: &mut Rng) -> String {
    let longest = if rng.u8(..20) == 0 { 300 } else { 4 };
    (0..rng.usize(..longest)).map(|_| rng.char(..)).collect()
}

fn random_value(rng: &mut Rng, ty: &Type) -> Value {
    match (rng.u8(..10), ty) {
        (0, _) => Value::Null,
        (1, _) => Value::Unknown,
        (_, Type::Bool) => rng.bool().into(),
        (2..6, Type::Number) => (rng.i64(..) >> rng.u8(..64)).into(),
        (_, Type::Number) => ((rng.f64() - 0.5) * 10_f64.powi(rng.i32(-30..30))).into(),
        (_, Type::String) => random_text(rng).into(),
        (_, Type::Dynamic) => {
            let actual = random_type(rng, 1);
            random_value(rng, &actual)
        }
        (_, Type::List(element) | Type::Set(element)) => {
            (0..rng.u8(..4)).map(|_| random_value(rng, element)).collect()
        }
        (_, Type::Map(element)) => {
            Value::object((0..rng.u8(..4)).map(|_| (random_text(rng), random_value(rng, element))))
        }
        (_, Type::Object(attributes)) => {
            Value::object(attributes.iter().map(|(name, ty)| (name, random_value(rng, ty))))
        }
    }
}

fn samples() -> impl Iterator<Item = (u64, Type, Value)> {
    (0..2000).map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let ty = random_type(&mut rng, 3);
        let value = random_value(&mut rng, &ty);
        (seed, ty, value)
    })
}

#[test]
fn a_round_trip_equals_conforming() {
    for (seed, ty, value) in samples() {
        let bytes = to_msgpack(&value, &ty).unwrap();
        assert_eq!(from_msgpack(&bytes, &ty), Ok(ty.conform(value)), "seed {seed}");
        assert_eq!(Type::from_json(&ty.to_json()), Some(ty), "seed {seed}");
    }
}

#[test]
fn json_reads_as_msgpack_does() {
    let plain = |ty: &Type| !ty.to_json().to_string().contains("dynamic");
    for (seed, ty, value) in samples().filter(|(_, ty, value)| plain(ty) && value.is_wholly_known()) {
        let text = value.to_json().to_string();
        assert_eq!(from_json(text.as_bytes(), &ty), Ok(ty.conform(value)), "seed {seed}");
    }
}

#[test]
fn damaged_input_is_refused_or_fits_the_type() {
    for (seed, ty, value) in samples() {
        let mut rng = Rng::with_seed(seed);
        let mut bytes = to_msgpack(&value, &ty).unwrap();
        let position = rng.usize(..bytes.len());
        assert!(from_msgpack(&bytes[..position], &ty).is_err(), "seed {seed}");
        bytes[position] = rng.u8(..);
        if let Ok(decoded) = from_msgpack(&bytes, &ty) {
            assert!(to_msgpack(&decoded, &ty).is_ok(), "seed {seed}");
        }
    }
}

#[test]
fn unknowns_may_carry_refinements() {
    assert_eq!(from_msgpack(&[0xd4, 0, 0], &Type::String), Ok(Value::Unknown));
    let not_null = [0xc7, 3, 12, 0x81, 1, 0xc2];
    assert_eq!(from_msgpack(&not_null, &Type::String), Ok(Value::Unknown));
}

#[test]
fn exact_and_big_numbers_travel_as_text() {
    assert_eq!(to_msgpack(&0.1.into(), &Type::Number).unwrap(), b"\xa30.1");
    assert_eq!(from_msgpack(b"\xb5100000000000000000000", &Type::Number), Ok(1e20.into()));
    assert_eq!(from_msgpack(b"\xcf\x80\0\0\0\0\0\0\0", &Type::Number), Ok(2_f64.powi(63).into()));
    assert!(to_msgpack(&f64::NAN.into(), &Type::Number).is_err());
}

#[test]
fn a_dynamic_value_follows_its_own_type() {
    let text = json!({"type": ["tuple", ["number", ["set", "string"]]], "value": ["0.5", ["b", "a"]]});
    assert_eq!(from_json(text.to_string().as_bytes(), &Type::Dynamic), Ok(json!([0.5, ["a", "b"]]).into()));
}

#[test]
fn a_misfit_is_named_by_its_path_and_spares_the_rest() {
    let ty = ty(json!(["object", {"id": "string", "rule": ["list", ["object", {"port": "number"}]]}]));
    let value = json!({"id": "i-1", "rule": [{"port": "hunter2"}], "stray": 1}).into();
    let (bytes, errors) = to_msgpack_lossy(&value, &ty);
    let messages: Vec<String> = errors.iter().map(ToString::to_string).collect();
    assert_eq!(messages, ["`rule[0].port` is not a number", "`stray` is not in the schema"]);
    assert_eq!(from_msgpack(&bytes, &ty), Ok(json!({"id": "i-1", "rule": [{"port": null}]}).into()));
    let refused = from_json(value.to_json().to_string().as_bytes(), &ty).unwrap_err();
    assert_eq!(refused.to_string(), messages[0]);
}

#[test]
fn nesting_is_bounded() {
    assert_eq!(from_msgpack(&[0x91; 100_000], &Type::Dynamic), Err(Problem::TooDeep.into()));
    assert!(from_json(&[b'['; 100_000], &Type::Dynamic).is_err());
    let deep = (0..200).fold(Value::Null, |inner, _| Value::List(vec![inner]));
    assert_eq!(to_msgpack(&deep, &Type::Dynamic), Err(Problem::TooDeep.into()));
}

#[test]
fn a_flatmap_is_gathered_by_the_type() {
    let rule = json!(["object", {"port": "number", "open": "bool"}]);
    let ty = ty(json!(["object", {
        "id": "string", "added": ["list", "string"], "empty": ["list", "string"], "names": ["list", "string"],
        "rule": ["set", rule], "tags": ["map", "string"],
    }]));
    let text = "id=a dropped=1 empty.#=0 names.#=2 names.10=late names.9=early tags.%=1 tags.a.b=c \
                rule.#=2 rule.71.port=443 rule.71.open=true rule.803.port=80 rule.803.open=false";
    let pairs = text.split_whitespace().filter_map(|pair| pair.split_once('='));
    let flat = pairs.map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
    let expected = json!({
        "id": "a", "added": null, "empty": [], "names": ["early", "late"], "tags": {"a.b": "c"},
        "rule": [{"port": 80, "open": false}, {"port": 443, "open": true}],
    });
    assert_eq!(from_flatmap(&flat, &ty), Ok(expected.into()));
}

#[test]
fn a_loose_flatmap_keeps_what_the_type_lacks() {
    let ty = ty(json!(["object", {"open": "bool", "timeouts": ["object", {"create": "string"}]}]));
    let flat = [("open", "1"), ("weight", "5"), ("disk.#", "1"), ("disk.77.size", "8")];
    let flat = flat.map(|(key, value)| (key.to_owned(), value.to_owned())).into();
    let expected = json!({"open": "1", "timeouts": {"create": null}, "weight": "5", "disk": [{"size": "8"}]});
    assert_eq!(loose_flatmap(&flat, &ty), expected.into());
    assert!(from_flatmap(&flat, &ty).unwrap().get("open").is_true());
}
