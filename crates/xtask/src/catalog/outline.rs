//! The schemas as the peer declares them, before anything is learned.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use catalog::{Dialect, Field, GIANT_TYPES, Identity, IdentityField, Kind, Schema};
use tfplugin::Type;
use tfplugin::proto::{self, Message, nested_block::Nesting};

use super::peer::Peer;

/// The peer does not tell its version, so it is recognised by the CRC-32 of its schema without descriptions.
const PINNED: (&str, u32) = ("6.46.0", 0x3824_5a8b);

/// One file of the catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Provider,
    Resources,
    DataSources,
    Ephemerals,
    Lists,
    Actions,
}

impl Section {
    pub const ALL: [Self; 6] =
        [Self::Provider, Self::Resources, Self::DataSources, Self::Ephemerals, Self::Lists, Self::Actions];

    pub fn file(self) -> &'static str {
        match self {
            Self::Provider => "provider",
            Self::Resources => "resources",
            Self::DataSources => "data_sources",
            Self::Ephemerals => "ephemerals",
            Self::Lists => "lists",
            Self::Actions => "actions",
        }
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Resources => Kind::Resource,
            Self::Ephemerals => Kind::Ephemeral,
            _ => Kind::Data,
        }
    }
}

pub struct Entry {
    pub section: Section,
    pub schema: Schema,
    /// What the stored entry must turn back into.
    pub declared: proto::Schema,
}

impl Entry {
    /// Lists and actions are only declared, and the protocol has no call that validates `provider_meta`.
    pub fn is_surveyed(&self) -> bool {
        !matches!(self.section, Section::Lists | Section::Actions) && self.schema.name != "provider_meta"
    }
}

pub struct Outline {
    /// Sorted by section, then by name.
    pub entries: Vec<Entry>,
    pub functions: BTreeMap<String, proto::Function>,
}

impl Outline {
    pub fn of(peer: &Peer) -> Result<Self> {
        let (mut reply, identities) = peer.schemas()?;
        let own = [("provider", reply.provider.take()), ("provider_meta", reply.provider_meta.take())];
        let own = own.into_iter().filter_map(|(name, schema)| Some((name.to_owned(), schema?))).collect();
        let actions = reply.actions.into_iter().filter_map(|(name, action)| Some((name, action.schema?)));
        let declared =
            [own, reply.resources, reply.data_sources, reply.ephemerals, reply.lists, actions.collect()];

        let mut entries = Vec::new();
        for (section, schemas) in Section::ALL.into_iter().zip(declared) {
            // Of the data sources with these names, only QuickSight's repeats its resource's whole schema.
            let is_spared = |name: &str| section == Section::DataSources && name.starts_with("aws_wafv2");
            let is_giant = |name: &str| GIANT_TYPES.contains(&name) && !is_spared(name);
            for (name, mut declared) in schemas.into_iter().filter(|(name, _)| !is_giant(name)) {
                declared.block.iter_mut().for_each(sort);
                let identity = identities.identities.get(&name).filter(|_| section == Section::Resources);
                let schema = schema(section, &name, &declared, identity).context(name)?;
                entries.push(Entry { section, schema, declared });
            }
        }
        check_version(&entries)?;
        Ok(Self { entries, functions: reply.functions })
    }
}

fn check_version(entries: &[Entry]) -> Result<()> {
    let mut crc = flate2::Crc::new();
    entries.iter().for_each(|entry| crc.update(&entry.declared.encode_to_vec()));
    let ((version, pinned), found) = (PINNED, crc.sum());
    ensure!(found == pinned, "this is not hashicorp/aws {version}: its schema's checksum is {found:#010x}");
    Ok(())
}

fn sort(block: &mut proto::Block) {
    block.attributes.sort_by(|left, right| left.name.cmp(&right.name));
    block.blocks.sort_by(|left, right| left.name.cmp(&right.name));
    block.blocks.iter_mut().filter_map(|nested| nested.block.as_mut()).for_each(sort);
}

fn schema(
    section: Section,
    name: &str,
    declared: &proto::Schema,
    declared_identity: Option<&proto::IdentitySchema>,
) -> Result<Schema> {
    let block = declared.block.as_ref().context("no block")?;
    let fields = fields(block)?;
    Ok(Schema {
        kind: section.kind(),
        name: name.to_owned(),
        version: declared.version,
        dialect: Dialect::Legacy,
        ty: Field::object_type(&fields),
        fields,
        identity: declared_identity.map(identity).transpose()?,
        timeouts: BTreeMap::new(),
        deprecation: block.deprecated.then(|| block.deprecation_message.clone()),
    })
}

fn identity(declared: &proto::IdentitySchema) -> Result<Identity> {
    let (mut types, mut fields) = (BTreeMap::new(), Vec::new());
    for proto::identity_schema::Attribute { name, r#type, required_for_import, .. } in &declared.attributes {
        types.insert(name.clone(), ty(r#type)?);
        fields.push(IdentityField { name: name.clone(), required_for_import: *required_for_import });
    }
    fields.sort_by(|left, right| left.name.cmp(&right.name));
    Ok(Identity { version: declared.version, ty: Type::Object(types), fields })
}

fn ty(notation: &[u8]) -> Result<Type> {
    Type::parse(notation).context("a type that tfplugin lacks")
}

fn fields(block: &proto::Block) -> Result<Vec<Field>> {
    let all = block.attributes.iter().map(attribute).chain(block.blocks.iter().map(nested_block));
    let mut fields = all.collect::<Result<Vec<_>>>()?;
    fields.sort_by(|left, right| left.name.cmp(&right.name));
    Ok(fields)
}

fn attribute(declared: &proto::Attribute) -> Result<Field> {
    let ty = ty(&declared.r#type)?;
    Ok(Field {
        fields: members(&ty, declared.required || declared.optional),
        required: declared.required,
        optional: declared.optional,
        computed: declared.computed,
        sensitive: declared.sensitive,
        write_only: declared.write_only,
        deprecation: declared.deprecated.then(|| declared.deprecation_message.clone()),
        ..Field::new(&declared.name, ty)
    })
}

/// The protocol gives the members of an attribute's objects no flags. They start optional, if they can be
/// set.
fn members(ty: &Type, is_settable: bool) -> Vec<Field> {
    let Type::Object(attributes) = ty else {
        return ty.element().map(|element| members(element, is_settable)).unwrap_or_default();
    };
    let member = |(name, ty): (&String, &Type)| Field {
        fields: members(ty, is_settable),
        optional: is_settable,
        computed: !is_settable,
        ..Field::new(name, ty.clone())
    };
    attributes.iter().map(member).collect()
}

fn nested_block(declared: &proto::NestedBlock) -> Result<Field> {
    let block = declared.block.as_ref().context("no block")?;
    let fields = fields(block)?;
    let object = Field::object_type(&fields);
    let ty = match declared.nesting() {
        Nesting::Single => object,
        Nesting::List => Type::List(object.into()),
        Nesting::Set => Type::Set(object.into()),
        other => bail!("{} is nested as {other:?}, which the catalog lacks", declared.name),
    };
    Ok(Field {
        is_block: true,
        fields,
        required: declared.min_items > 0,
        optional: declared.min_items == 0,
        min_items: declared.min_items.try_into()?,
        max_items: declared.max_items.try_into()?,
        deprecation: block.deprecated.then(|| block.deprecation_message.clone()),
        ..Field::new(&declared.name, ty)
    })
}
