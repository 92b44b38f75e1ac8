# The built-in HOWs.

class Metamodel::ClassHOW
    does Metamodel::Naming does Metamodel::BUILDALL does Metamodel::Documenting does Metamodel::Composing
    does Metamodel::LanguageRevision does Metamodel::Stashing does Metamodel::AttributeContainer
    does Metamodel::MethodContainer does Metamodel::PrivateMethodContainer does Metamodel::MultiMethodContainer
    does Metamodel::MetaMethodContainer does Metamodel::RoleContainer does Metamodel::MultipleInheritance
    does Metamodel::DefaultParent does Metamodel::C3MRO does Metamodel::MROBasedMethodDispatch
    does Metamodel::MROBasedTypeChecking does Metamodel::Trusting does Metamodel::BUILDPLAN does Metamodel::Mixins
    does Metamodel::ArrayType does Metamodel::BoolificationProtocol does Metamodel::REPRComposeProtocol
    does Metamodel::ContainerSpecProtocol does Metamodel::Finalization does Metamodel::Concretization
    does Metamodel::ConcretizationCache
{
    from 'meta::METHOD_DISPATCH', <add_fallback>;
    from 'meta::COMMON', <archetypes compose instantiate_generic new_type>;
    from 'meta::CONCRETIZATIONS', <is_pun pun_source>;
    from 'meta::ROLE_CONTAINER', <role_typecheck_list roles>;
    lacking <find_method_fallback has_fallbacks method_not_implemented set_pun_source setup_junction_fallback>;
}

class Metamodel::CoercionHOW
    does Metamodel::Naming does Metamodel::LanguageRevision does Metamodel::Nominalizable
{
    from 'meta::NOMINALIZABLE', <accepts_type coerce isa nominalizable_kind nominalize>;
    from 'meta::COMMON', <archetypes find_method instantiate_generic new_type type_check>;
    from 'meta::COERCION', <constraint_type nominal_target target_type>;
    from 'meta::INHERITANCE', <does>;
    from 'meta::METHOD_DISPATCH', <find_method_qualified>;
    from 'object::METHODS', <new>;
}

class Metamodel::ConcreteRoleHOW
    does Metamodel::Naming does Metamodel::BUILDALL does Metamodel::Composing does Metamodel::LanguageRevision
    does Metamodel::PrivateMethodContainer does Metamodel::MethodContainer does Metamodel::MultiMethodContainer
    does Metamodel::AttributeContainer does Metamodel::RoleContainer does Metamodel::MultipleInheritance
    does Metamodel::ArrayType does Metamodel::Concretization does Metamodel::C3MRO
{
    from 'meta::COMMON', <archetypes compose new_type type_check>;
    from 'meta::METHOD_DISPATCH', <find_method_qualified>;
    from 'meta::INHERITANCE', <mro>;
    from 'meta::COMPOSITION', <publish_type_cache>;
    from 'meta::ROLE_CONTAINER', <role_typecheck_list roles>;
    lacking <add_collision add_to_role_typecheck_list collisions is-implementation-detail>;
}

class Metamodel::CurriedRoleHOW
    does Metamodel::Naming does Metamodel::BUILDALL does Metamodel::RolePunning does Metamodel::TypePretense
    does Metamodel::RoleContainer does Metamodel::LanguageRevision
{
    from 'meta::CURRYING', <accepts_type curried_role role_arguments>;
    from 'meta::COMMON', <archetypes instantiate_generic new_type type_check>;
    from 'meta::ROLE_CONTAINER', <role_typecheck_list roles>;
    from 'meta::PUNNING', <specialize>;
    lacking <complete_parameterization is-implementation-detail>;
}

class Metamodel::DefiniteHOW does Metamodel::Documenting does Metamodel::Nominalizable {
    from 'meta::NOMINALIZABLE', <accepts_type nominalizable_kind nominalize>;
    from 'meta::COMMON', <archetypes find_method instantiate_generic name new_type shortname type_check>;
    from 'meta::DEFINITE', <base_type definite>;
    from 'meta::METHOD_DISPATCH', <find_method_qualified>;
}

class Metamodel::EnumHOW
    does Metamodel::Naming does Metamodel::BUILDALL does Metamodel::Documenting does Metamodel::Composing
    does Metamodel::LanguageRevision does Metamodel::Stashing does Metamodel::AttributeContainer
    does Metamodel::MethodContainer does Metamodel::PrivateMethodContainer does Metamodel::MultiMethodContainer
    does Metamodel::RoleContainer does Metamodel::BaseType does Metamodel::MROBasedMethodDispatch
    does Metamodel::MROBasedTypeChecking does Metamodel::BUILDPLAN does Metamodel::BoolificationProtocol
    does Metamodel::REPRComposeProtocol does Metamodel::Mixins
{
    from 'meta::ENUM', <add_enum_value composalize elems enum_from_value enum_value_list enum_values>;
    from 'meta::INHERITANCE', <add_parent>;
    from 'meta::COMMON', <archetypes compose new_type>;
    from 'meta::ROLE_CONTAINER', <role_typecheck_list roles>;

    method set_export_callback(Mu \type, \callback) { __set-property(type, 'export-callback', callback) }
    method export_callback(Mu \type) { __property(type, 'export-callback') }
    method set_composalizer(Mu \composalizer) { __set-property(::?CLASS, 'composalizer', composalizer) }
    method composalizer(Mu $?) { __property(::?CLASS, 'composalizer', &__composalize) }
    method compose_values(Mu \type) {
        .() with self.export_callback(type);
        self.set_export_callback(type, Mu)
    }
}

class Metamodel::GenericHOW does Metamodel::Naming {
    from 'meta::COMMON', <archetypes compose find_method instantiate_generic new_type type_check>;
}

class Metamodel::GrammarHOW is Metamodel::ClassHOW does Metamodel::DefaultParent { }

class Metamodel::ModuleHOW
    does Metamodel::Naming does Metamodel::Documenting does Metamodel::Composing does Metamodel::Versioning
    does Metamodel::Stashing does Metamodel::TypePretense does Metamodel::MethodDelegation
{
    from 'meta::COMMON', <archetypes new_type>;
}

class Metamodel::NativeHOW
    does Metamodel::Naming does Metamodel::BUILDALL does Metamodel::Documenting does Metamodel::Composing
    does Metamodel::Versioning does Metamodel::Stashing does Metamodel::MultipleInheritance does Metamodel::C3MRO
    does Metamodel::MROBasedMethodDispatch does Metamodel::MROBasedTypeChecking
{
    from 'meta::COMMON', <archetypes compose new_type>;
    from 'meta::METHOD_CONTAINER', <declares_method method_table submethod_table>;
    from 'meta::COMPOSITION', <unsigned nativesize set_nativesize set_unsigned>;
    lacking <code_of_method set_ctype>;
}

class Metamodel::NativeRefHOW
    does Metamodel::Naming does Metamodel::BUILDALL does Metamodel::Documenting does Metamodel::Composing
    does Metamodel::Versioning does Metamodel::Stashing does Metamodel::MultipleInheritance does Metamodel::C3MRO
    does Metamodel::MROBasedMethodDispatch does Metamodel::MROBasedTypeChecking
{
    from 'meta::COMMON', <archetypes compose new_type>;
    from 'meta::COMPOSITION', <compose_repr>;
    from 'meta::METHOD_CONTAINER', <declares_method method_table submethod_table>;
    lacking <code_of_method native_type ref_kind set_native_type set_ref_kind>;
}

class Metamodel::PackageHOW
    does Metamodel::Naming does Metamodel::Documenting does Metamodel::Composing does Metamodel::Stashing
    does Metamodel::TypePretense does Metamodel::MethodDelegation
{
    from 'meta::COMMON', <archetypes new_type>;
}

class Metamodel::ParametricRoleGroupHOW
    does Metamodel::Naming does Metamodel::BUILDALL does Metamodel::Stashing does Metamodel::TypePretense
    does Metamodel::RolePunning does Metamodel::BoolificationProtocol
{
    from 'meta::GROUP', <
        add_possibility attributes candidates lookup methods parameterize parents role_typecheck_list roles
    >;
    from 'meta::VERSIONING', <api auth ver>;
    from 'meta::COMMON', <archetypes language-revision language_revision new_type type_check>;
    from 'meta::COMPOSITION', <publish_type_cache>;
    from 'meta::PUNNING', <specialize>;
    lacking <
        is-implementation-detail no_such_candidate select_candidate set_selector_creator set_why
        update_role_typecheck_list
    >;

    method WHY(Mu \type = Mu) { my \candidates = self.candidates(type); candidates ?? (candidates.first({ !.^signatured }, :k) andthen candidates[$_].^WHY) // Nil !! Nil }
}

class Metamodel::ParametricRoleHOW
    does Metamodel::Naming does Metamodel::BUILDALL does Metamodel::Documenting does Metamodel::Composing
    does Metamodel::LanguageRevision does Metamodel::MethodContainer does Metamodel::PrivateMethodContainer
    does Metamodel::MultiMethodContainer does Metamodel::AttributeContainer does Metamodel::RoleContainer
    does Metamodel::MultipleInheritance does Metamodel::Stashing does Metamodel::TypePretense
    does Metamodel::RolePunning does Metamodel::ArrayType
{
    from 'meta::COMMON', <archetypes compose new_type type_check>;
    from 'meta::CANDIDATE', <body_block group parameterize set_body_block set_group signatured>;
    from 'meta::INHERITANCE', <mro>;
    from 'meta::ROLE_CONTAINER', <role_typecheck_list roles>;
    from 'meta::PUNNING', <specialize specialize_with>;
    lacking <could_not_instantiate not_composable resolve_instantiations type_check_parents wrong_body_result>;
}

class Metamodel::SubsetHOW
    does Metamodel::Naming does Metamodel::BUILDALL does Metamodel::Documenting does Metamodel::Stashing
    does Metamodel::LanguageRevision does Metamodel::Nominalizable
{
    from 'meta::NOMINALIZABLE', <accepts_type isa nominalizable_kind nominalize>;
    from 'meta::COMMON', <archetypes find_method instantiate_generic new_type type_check>;
    from 'meta::INHERITANCE', <mro>;
    from 'meta::SUBSET', <refinee refinement>;
    lacking <set_of set_where>;
}

class Metamodel::Archetypes {
    from 'metaobjects::ARCHETYPES_METHODS', <
        new nominal nominalizable inheritable inheritalizable composable composalizable generic parametric
        coercive definite augmentable composablish nominalish
    >;
}

class Metamodel::Primitives {
    from 'metaobjects::PRIMITIVES_METHODS', <
        create_type configure_type_checking is_type install_method_cache compose_type set_package rebless
    >;

    method configure_destroy(Mu \type, Bool \destroys) { type }
    method set_parameterizer(Mu \type, &parameterizer) { __set-property(type, 'parameterizer', (&parameterizer, [])); Nil }
    method parameterize_type(Mu \type, +@parameters) {
        my (&parameterizer, @made) := __property(type, 'parameterizer') // die 'This type is not parametric';
        my \wanted = @parameters.List;
        my \key = wanted.map(-> Mu \parameter { parameter.WHICH }).join("\0");
        return .value if .key eq key for @made;
        my \made = parameterizer(type, wanted);
        __set-property(made, 'parameterized', (type, wanted));
        @made.push(Pair.new(key, made));
        made
    }
    method type_parameterized(Mu \type) { __property(type, 'parameterized', (Mu,))[0] }
    method type_parameters(Mu \type) { (__property(type, 'parameterized') // die 'This type is not parameterized')[1] }
    method type_parameter_at(Mu \type, Int:D \index) is raw { self.type_parameters(type)[index] }
}

# The HOW of the built-in HOWs.
class NQPClassHOW
    does Metamodel::Naming does Metamodel::Composing does Metamodel::AttributeContainer does Metamodel::MethodContainer
    does Metamodel::MultiMethodContainer does Metamodel::RoleContainer does Metamodel::MultipleInheritance does Metamodel::C3MRO
    does Metamodel::MROBasedMethodDispatch does Metamodel::MROBasedTypeChecking does Metamodel::Mixins
{
    from 'meta::COMMON', <archetypes compose new_type>;
    from 'meta::ROLE_CONTAINER', <role_typecheck_list roles>;
}
