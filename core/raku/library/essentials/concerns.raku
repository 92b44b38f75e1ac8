# The roles that a HOW is assembled from.

role Metamodel::ArrayType {
    method array_type(Mu \type = Mu) { __property(__type-of(self, type), 'array-type') }
    method is_array_type(Mu \type = Mu) { +__property(__type-of(self, type), 'is-array-type', 0) }
    method set_array_type(Mu \type, Mu \element) { __set-property(type, 'is-array-type', 1); __set-property(type, 'array-type', element) }
}

role Metamodel::AttributeContainer {
    from 'meta::ATTRIBUTE_CONTAINER', <
        add_attribute set_rw rw get_attribute_for_usage has_attribute attribute_table attributes
    >;
    from 'meta::COMPOSITION', <compose_attributes>;

    method has_public_attribute(Mu \type, $name) { +so self.attributes(type, :local).first({ .has_accessor && .name.substr(2) eq $name }) }
}

role Metamodel::BUILDALL {
    from 'object::METHODS', <new>;
}

role Metamodel::BUILDPLAN {
    from 'meta::COMPOSITION', <create_BUILDPLAN BUILDPLAN BUILDALLPLAN>;
    lacking <throw_typecheck ins_roles throw_compound_attribute_NYI>;
}

role Metamodel::BaseType {
    from 'meta::INHERITANCE', <mro parents>;

    method set_base_type(Mu \type, Mu \base) { self.add_parent(type, base) }
}

role Metamodel::BoolificationProtocol {
    from 'meta::COMPOSITION', <publish_boolification_spec>;
    lacking <get_boolification_mode set_boolification_mode>;
}

role Metamodel::C3MRO {
    from 'meta::INHERITANCE', <compute_mro mro mro_unhidden>;
    lacking <c3_merge invalidate_mro_cache>;
}

role Metamodel::Composing {
    from 'meta::COMMON', <compose is_composed>;
    from 'meta::COMPOSITION', <set_composed>;
    lacking <run_if_not_composed>;
}

role Metamodel::Concretization {
    from 'meta::CONCRETIZATIONS', <concretizations concretization>;
    lacking <add_concretization concretization_lookup>;
}

role Metamodel::ConcretizationCache {
    lacking <add_conc_to_cache get_cached_conc wipe_conc_cache>;
}

role Metamodel::ContainerSpecProtocol {
    from 'meta::COMPOSITION', <publish_container_spec>;
    lacking <get_container_spec set_container_spec>;
}

role Metamodel::DefaultParent {
    lacking <set_default_parent_type>;

    method has_default_parent_type() { 1 }
    method get_default_parent_type() { self ~~ Metamodel::GrammarHOW ?? Grammar !! Any }
}

role Metamodel::Documenting {
    method WHY(Mu \given = Mu) {
        my \type = __type-of(self, given);
        __property(type, 'why', Nil) // __set-property(type, 'why', __commented(type))
    }
    method set_why(Mu \why, Mu \also = Mu) { __set-property(__type-of(self, why), 'why', also.DEFINITE ?? also !! why) }
    method is-implementation-detail(Mu $?) { 0 }
}

role Metamodel::Finalization {
    method setup_finalization(Mu \type) { Nil }
    method destroyers(Mu \type) { type.^mro.map(-> Mu \class { class.^submethod_table<DESTROY> // Empty }).List }
}

role Metamodel::LanguageRevision does Metamodel::Versioning {
    from 'meta::COMPOSITION', <set_language_revision>;
    from 'meta::COMMON', <language-revision language_revision>;
    lacking <set_language_version check-type-compat incompat-revisions throw_incompat_revisions>;

    method language-version(Mu \type) { '6.' ~ self.language-revision(type) }
}

role Metamodel::MROBasedMethodDispatch {
    from 'meta::COMMON', <find_method>;
    from 'meta::METHOD_DISPATCH', <find_method_qualified can>;
    from 'meta::COMPOSITION', <publish_method_cache invalidate_method_caches>;

    method all_method_table(Mu \type) { my %all; %all ,= .^method_table for type.^mro.reverse; %all ,= type.^submethod_table; %all }
}

role Metamodel::MROBasedTypeChecking {
    from 'meta::INHERITANCE', <isa does>;
    from 'meta::COMMON', <type_check>;
    from 'meta::COMPOSITION', <publish_type_cache>;
}

role Metamodel::MetaMethodContainer {
    from 'meta::METHOD_CONTAINER', <add_meta_method meta_method_table>;
    from 'meta::COMPOSITION', <compose_meta_methods>;
    lacking <meta_methods>;
}

role Metamodel::MethodContainer {
    from 'meta::METHOD_CONTAINER', <
        add_method methods method_order method_names method_table submethod_table declares_method lookup
    >;
    lacking <cache cache_get cache_add throw_duplicate>;

    method code_of_method(Mu \type, $name) { self.method_table(type){$name} // self.submethod_table(type){$name} // Mu }
}

role Metamodel::MethodDelegation {
    method delegate_methods_to(Mu \type) { __set-property(::?CLASS, 'delegate', type) }
    method delegating_methods_to() { __property(::?CLASS, 'delegate', Any) }
    method find_method(Mu \type, $name, :$no_fallback) { self.delegating_methods_to.^find_method($name, :$no_fallback) }
}

role Metamodel::Mixins {
    from 'meta::MIXINS', <is_mixin mixin mixin_base>;
    lacking <no_single_attribute>;

    method set_is_mixin(Mu \type) { __set-property(type, 'is-mixin', 1) }
    method set_mixin_attribute(Mu \type, Mu \attribute) { __set-property(type, 'mixin-attribute', attribute) }
    method mixin_attribute(Mu \type) {
        my \built = type.^is_mixin ?? type.^attributes(:local).grep(*.is_built).List !! ();
        __property(type, 'mixin-attribute', built == 1 ?? built[0] !! Mu)
    }
    method setup_mixin_cache(Mu \type) { Nil }
    method flush_cache(Mu \type) { Nil }
    method generate_mixin(Mu \type, \roles) { type.WHAT.^mixin(|roles) }
}

role Metamodel::MultiMethodContainer {
    from 'meta::METHOD_CONTAINER', <add_multi_method multi_methods_to_incorporate incorporate_multi_candidates>;
    lacking <set_autogen_proto add_multi_methods>;

    method has_multi_candidate(Mu \type, $name) { +so self.multi_methods_to_incorporate(type).first(*.name eq $name) }
}

role Metamodel::MultipleInheritance {
    from 'meta::INHERITANCE', <add_parent parents hides hidden set_hidden>;
    lacking <exclude_parent>;

    method hides_parent(Mu \type, Mu \parent) { +self.hides(type).first(-> Mu \it { it<> =:= parent }, :k).defined }
}

role Metamodel::Naming {
    from 'meta::COMMON', <name set_name shortname>;
    lacking <list_istype_checkee checkee_istype_list checkee_eqaddr_list>;

    method set_shortname(Mu \type, $name) { __set-property(type, 'shortname', $name) }
    method protect(&code) { code() }
}

role Metamodel::Nominalizable {
    from 'meta::NOMINALIZABLE', <nominalizable_kind wrappee coerce>;
    lacking <wrappee-lookup>;
}

role Metamodel::PrivateMethodContainer {
    from 'meta::METHOD_CONTAINER', <
        add_private_method private_method_table private_methods private_method_names find_private_method
    >;
}

role Metamodel::REPRComposeProtocol {
    from 'meta::COMPOSITION', <compose_repr>;
    lacking <repr_composed>;
}

role Metamodel::RoleContainer {
    from 'meta::ROLE_CONTAINER', <add_role roles_to_compose>;
    lacking <pop_role_to_compose roles-ordered>;
}

role Metamodel::RolePunning {
    from 'meta::PUNNING', <pun inheritalize>;
    from 'meta::COMMON', <find_method>;
    lacking <configure_punning set_pun_repr pun_repr is_method_call_punned>;

    method make_pun(Mu \type) { self.pun(type) }
}

role Metamodel::Stashing {
    method add_stash(Mu \type) { type.WHO; type }
}

role Metamodel::Trusting {
    from 'meta::INHERITANCE', <add_trustee trusts is_trusted>;
}

role Metamodel::TypePretense {
    method pretend_to_be(\types) { __set-property(::?CLASS, 'pretence', types.List) }
    method pretending_to_be() { __property(::?CLASS, 'pretence', self ~~ Metamodel::RolePunning ?? (Cool, Any, Mu) !! (Any, Mu)) }
    method type_check(Mu \type, Mu \other) { +(type =:= other || self.pretending_to_be.first(-> Mu \it { it<> =:= other }, :k).defined) }
}

role Metamodel::Versioning {
    from 'meta::VERSIONING', <ver auth api set_ver set_auth set_api>;
    lacking <set_identity>;
}
