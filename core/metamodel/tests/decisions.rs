//! The metamodel on its stand-in runtime, with no Raku source.

use quadrinity_metamodel::stand_in::{Error, StandIn, Value};
use quadrinity_metamodel::{Capture, MetaError, Metamodel, MroView, Problem, Routine, ty};
use trace::{MemberKind, RejectionReason, TypeId, TypeKind};

#[derive(Default)]
struct World(StandIn);

impl World {
    fn meta(&mut self) -> Metamodel<'_, StandIn> {
        Metamodel::new(&mut self.0)
    }

    /// A method whose name ends in `...` is a stub.
    fn add_methods(&mut self, target: TypeId, methods: &[&str]) {
        for written in methods {
            let routine = Routine { is_stub: written.ends_with("..."), ..Routine::default() };
            let (name, method) = self.0.method_like(written.trim_end_matches('.'), routine);
            self.meta().add_method(target, MemberKind::Method, name, method).unwrap();
        }
    }

    fn candidate(
        &mut self,
        group: TypeId,
        parameters: &'static [&'static str],
        roles: &[TypeId],
        methods: &[&str],
    ) -> TypeId {
        let (body, name) = (self.0.role_body(parameters), self.meta()[group].name().clone());
        let candidate = self.meta().new_candidate(Some(&name), Some(group), !parameters.is_empty()).unwrap();
        self.add_methods(candidate, methods);
        let mut meta = self.meta();
        meta.set_body_block(candidate, body);
        roles.iter().for_each(|&role| meta.does(candidate, role).unwrap());
        meta.compose(candidate).and_then(|()| meta.add_possibility(group, candidate)).unwrap();
        candidate
    }

    fn role(&mut self, name: &str, roles: &[TypeId], methods: &[&str]) -> TypeId {
        let group = self.meta().new_group(Some(name)).unwrap();
        self.candidate(group, &[], roles, methods);
        group
    }

    fn class(
        &mut self,
        name: &str,
        parents: &[TypeId],
        roles: &[TypeId],
        methods: &[&str],
    ) -> Result<TypeId, Error> {
        let class = self.meta().new_class(Some(name))?;
        self.add_methods(class, methods);
        let mut meta = self.meta();
        parents.iter().try_for_each(|&parent| meta.inherit(class, parent, false))?;
        roles.iter().try_for_each(|&role| meta.does(class, role))?;
        meta.compose(class).map(|()| class)
    }

    fn curry(&mut self, group: TypeId, arguments: &[TypeId]) -> TypeId {
        let arguments: Vec<Value> = arguments.iter().map(|&argument| argument.into()).collect();
        self.meta().curry(group, Capture::of(&arguments)).unwrap()
    }

    fn matches(&mut self, class: TypeId, expected: TypeId) -> bool {
        self.meta().is_type(class.into(), expected).unwrap()
    }

    fn mro(&mut self, class: TypeId, view: MroView) -> String {
        let mut meta = self.meta();
        let order = meta.mro_view(class, view, false).unwrap();
        order.into_iter().map(|it| meta[it].name().to_string()).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn a_diamond_puts_the_shared_parent_after_both_branches() -> Result<(), Error> {
    let mut world = World::default();
    let (a, role) = (world.class("A", &[], &[], &[])?, world.role("R", &[], &[]));
    let (b, c) = (world.class("B", &[a], &[role], &[])?, world.class("C", &[a], &[], &[])?);
    let d = world.class("D", &[b, c], &[], &[])?;
    assert_eq!(world.mro(d, MroView::Classes), "D B C A Any Mu");
    assert_eq!(world.mro(d, MroView::Groups), "D B R C A Any Mu");
    Ok(())
}

#[test]
fn a_parent_before_its_own_child_has_no_order() -> Result<(), Error> {
    let mut world = World::default();
    let a = world.class("A", &[], &[], &[])?;
    let b = world.class("B", &[a], &[], &[])?;
    let refused = world.class("C", &[a, b], &[], &[]);
    assert!(matches!(refused, Err(MetaError::NoLinearization { blocked, .. }) if blocked.contains(&a)));
    Ok(())
}

#[test]
fn two_roles_clash_unless_the_class_has_the_method() {
    let mut world = World::default();
    let roles = [world.role("R", &[], &["m"]), world.role("S", &[], &["m"])];
    let Err(MetaError::Conflicts { problems, .. }) = world.class("C", &[], &roles, &[]) else {
        panic!("composed")
    };
    assert!(matches!(&problems[..], [Problem::Unresolved(collision)] if collision.offers.len() == 2));
    assert!(world.class("D", &[], &roles, &["m"]).is_ok());
}

#[test]
fn a_role_that_is_reached_twice_is_specialized_once() -> Result<(), Error> {
    let mut world = World::default();
    let base = world.role("Base", &[], &["m"]);
    let sides = [world.role("Left", &[base], &[]), world.role("Right", &[base], &[])];
    let class = world.class("C", &[], &sides, &[])?;
    assert_eq!(world.meta().local_concretizations(class)?.len(), 3);
    assert!(world.matches(class, base));
    Ok(())
}

#[test]
fn a_stub_is_met_by_the_class_a_parent_or_another_role() -> Result<(), Error> {
    let mut world = World::default();
    let (needs, gives) = (world.role("Needs", &[], &["m..."]), world.role("Gives", &[], &["m"]));
    let parent = world.class("Own", &[], &[needs], &["m"])?;
    world.class("Inherited", &[parent], &[needs], &[])?;
    world.class("Composed", &[], &[needs, gives], &[])?;
    let Err(MetaError::Conflicts { problems, .. }) = world.class("None", &[], &[needs], &[]) else {
        panic!("composed")
    };
    assert!(matches!(problems[..], [Problem::Missing(_)]));
    assert!(matches!(world.class("Punned", &[needs], &[], &[]), Err(MetaError::PunHasRequirements { .. })));
    Ok(())
}

#[test]
fn arguments_choose_the_candidate() -> Result<(), Error> {
    let mut world = World::default();
    let group = world.role("R", &[], &[]);
    let unary = world.candidate(group, &["T"], &[], &[]);
    let (one, two) = (world.curry(group, &[ty::INT]), world.curry(group, &[ty::INT, ty::STR]));
    let class = world.class("C", &[], &[one], &[])?;
    let concretization = world.meta().concretization(class, one, true, false)?;
    assert_eq!(world.meta()[concretization].specialized_from(), Some(unary));
    let Err(MetaError::NoSuchCandidate { rejected, .. }) = world.class("D", &[], &[two], &[]) else {
        panic!("composed")
    };
    assert!(rejected.iter().map(|it| it.reason).eq([RejectionReason::TooManyArguments; 2]));
    Ok(())
}

#[test]
fn a_currying_accepts_narrower_arguments() -> Result<(), Error> {
    let mut world = World::default();
    let group = world.meta().new_group(Some("R"))?;
    world.candidate(group, &["T"], &[], &[]);
    let [int, cool, text] = [ty::INT, ty::COOL, ty::STR].map(|argument| world.curry(group, &[argument]));
    assert_eq!(world.curry(group, &[ty::INT]), int);
    let class = world.class("C", &[], &[int], &[])?;
    assert_eq!([group, int, cool, text].map(|it| world.matches(class, it)), [true, true, true, false]);
    Ok(())
}

#[test]
fn inheriting_from_a_role_inherits_from_its_one_pun() -> Result<(), Error> {
    let mut world = World::default();
    let role = world.role("R", &[], &["m"]);
    let class = world.class("C", &[role], &[], &[])?;
    let mut meta = world.meta();
    let pun = meta.pun(role)?;
    assert_eq!((meta[class].parents(), meta[pun].kind()), (&[pun][..], TypeKind::Class));
    Ok(())
}

#[test]
fn archetypes_refuse_what_is_neither_inherited_nor_composed() -> Result<(), Error> {
    let mut world = World::default();
    let subset = world.meta().new_subset(Some("Small"), ty::INT, None)?;
    assert!(matches!(world.class("C", &[subset], &[], &[]), Err(MetaError::NotInheritable { .. })));
    assert!(matches!(world.class("D", &[], &[ty::INT], &[]), Err(MetaError::NotComposable { .. })));
    Ok(())
}

#[test]
fn the_same_roles_give_the_same_mixin() -> Result<(), Error> {
    let mut world = World::default();
    let role = world.role("R", &[], &[]);
    let mixin = world.meta().mixin_type(ty::INT, &[role])?;
    assert_eq!(world.meta().mixin_type(ty::INT, &[role])?, mixin);
    assert_eq!(world.mro(mixin, MroView::Classes), "Int+{R} Int Cool Any Mu");
    Ok(())
}

#[test]
fn an_attribute_cannot_be_declared_twice() -> Result<(), Error> {
    let mut world = World::default();
    let class = world.meta().new_class(Some("C"))?;
    let [first, second] = [(); 2].map(|()| world.0.new_attribute("$!a", class));
    world.meta().add_attribute(class, first)?;
    assert!(matches!(world.meta().add_attribute(class, second), Err(MetaError::DuplicateAttribute { .. })));
    Ok(())
}
