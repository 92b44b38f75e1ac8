//! Names that Parrot has. One that is here but not implemented is "not supported"; any other unknown
//! name is the program's own mistake.

pub(super) fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

/// The core ops.
pub(super) const OPS: &str = "\
    abs add add_multi addattribute addhandler addmethod addparent addrole and annotations assign band bor \
    bounds box branch bxor bytelength callmethod callmethodcc can capture_lex ceil check_events \
    check_events__ chopn chr class clone cmp cmp_num cmp_pmc cmp_str collect collectoff collecton compose \
    compreg concat copy count_eh debug dec defined delete delprop deref die disable_preemption div dlfunc \
    dlvar does downcase elements enable_preemption encoding encodingname end eq eq_addr eq_num eq_str err \
    errorsoff errorson escape exists exit fdiv fetch finalize find_caller_lex find_cclass find_codepoint \
    find_dynamic_lex find_encoding find_lex find_method find_multi find_name find_not_cclass \
    find_sub_not_null flatten_array_into flatten_hash_into floor foldcase freeze gc_debug ge ge_num ge_str \
    get_addr get_class get_context get_global get_hll_global get_hll_namespace get_id get_label \
    get_namespace get_params get_repr get_results get_root_global get_root_namespace getattribute \
    getinterp getprop getstderr getstdin getstdout gt gt_num gt_str if_null inc index inspect interpinfo \
    invoke invokecc is_cclass is_inf_or_nan isa iseq isfalse isge isgt isle islt isne isntsame isnull \
    issame istrue iter join jump le le_num le_str length load_bytecode load_language loadlib local_branch \
    local_return lsr lt lt_num lt_str mod morph mul ne ne_addr ne_num ne_str needs_destroy neg new \
    new_call_context new_callback newclass newclosure noop not null or ord pass peek_exception pin pop \
    pop_eh pop_upto_eh print profile prophash push push_eh receive register removeattribute removeparent \
    repeat replace result_info rethrow returncc rindex root_new runinterp say schedule schedule_local set \
    set_addr set_args set_global set_hll_global set_label set_result_info set_returns set_root_global \
    set_runcore setattribute setprop setref shift shl shr sleep slurp_array_from spawnw splice split \
    sprintf sqrt store_dynamic_lex store_lex stringinfo sub subclass substr sweep sweepoff sweepon \
    tailcall tailcallmethod terminate thaw throw time titlecase trace trans_encoding trap typeof unless \
    unless_null unpin unregister unshift upcase vivify wait warningsoff warningson xor yield";

/// The core PMC types.
pub(super) const TYPES: &str = "\
    AddrRegistry Alarm ArrayIterator BigInt BigNum Boolean ByteBuffer CallContext Callback Capture Class \
    Complex Continuation Coroutine Env EventHandler Exception ExceptionHandler Exporter FileHandle \
    FixedBooleanArray FixedFloatArray FixedIntegerArray FixedPMCArray FixedStringArray Float Handle Hash \
    HashIterator HashIteratorKey IMCCompiler ImageIOFreeze ImageIOSize ImageIOStrings ImageIOThaw Integer \
    Iterator Key LexInfo LexPad ManagedStruct MappedByteArray MultiSub NCI NameSpace NativePCCMethod Null \
    OS Object OpLib Opcode OrderedHash OrderedHashIterator PMCList PMCProxy Packfile PackfileAnnotation \
    PackfileAnnotations PackfileBytecodeSegment PackfileConstantTable PackfileDebug PackfileDirectory \
    PackfileOpMap PackfileRawSegment PackfileSegment PackfileView ParrotInterpreter ParrotLibrary Pointer \
    Proxy Ptr PtrBuf PtrObj ResizableBooleanArray ResizableFloatArray ResizableIntegerArray \
    ResizablePMCArray ResizableStringArray Role Scheduler SchedulerMessage Sockaddr Socket String \
    StringBuilder StringHandle StringIterator StructView Sub Task Timer UnManagedStruct Undef scalar";

/// The entries of a vtable.
pub(super) const VTABLE_ENTRIES: &str = "\
    absolute add add_attribute add_float add_int add_method add_parent add_role add_vtable_override \
    assign_pmc assign_string_native clone clone_pmc cmp cmp_num cmp_pmc cmp_string concatenate \
    concatenate_str decrement defined defined_keyed defined_keyed_int defined_keyed_str delete_keyed \
    delete_keyed_int delete_keyed_str destroy divide divide_float divide_int does does_pmc elements \
    exists_keyed exists_keyed_int exists_keyed_str find_method floor_divide floor_divide_float \
    floor_divide_int freeze get_attr_keyed get_attr_str get_bool get_class get_integer get_integer_keyed \
    get_integer_keyed_int get_integer_keyed_str get_iter get_namespace get_number get_number_keyed \
    get_number_keyed_int get_number_keyed_str get_pmc get_pmc_keyed get_pmc_keyed_int get_pmc_keyed_str \
    get_pointer get_pointer_keyed get_pointer_keyed_int get_pointer_keyed_str get_repr get_string \
    get_string_keyed get_string_keyed_int get_string_keyed_str hashvalue i_absolute i_add i_add_float \
    i_add_int i_concatenate i_concatenate_str i_divide i_divide_float i_divide_int i_floor_divide \
    i_floor_divide_float i_floor_divide_int i_modulus i_modulus_float i_modulus_int i_multiply \
    i_multiply_float i_multiply_int i_neg i_repeat i_repeat_int i_subtract i_subtract_float i_subtract_int \
    increment init init_int init_pmc inspect inspect_str instantiate is_equal is_equal_num is_equal_string \
    is_same invoke isa isa_pmc mark modulus modulus_float modulus_int morph multiply multiply_float multiply_int \
    name neg pop_float pop_integer pop_pmc pop_string push_float push_integer push_pmc push_string \
    remove_attribute remove_method remove_parent remove_role remove_vtable_override repeat repeat_int \
    set_attr_keyed set_attr_str set_bool set_integer_keyed set_integer_keyed_int set_integer_keyed_str \
    set_integer_native set_number_keyed set_number_keyed_int set_number_keyed_str set_number_native \
    set_pmc set_pmc_keyed set_pmc_keyed_int set_pmc_keyed_str set_pointer set_pointer_keyed \
    set_pointer_keyed_int set_pointer_keyed_str set_string_keyed set_string_keyed_int set_string_keyed_str \
    set_string_native share shift_float shift_integer shift_pmc shift_string splice substr subtract \
    subtract_float subtract_int thaw thawfinish type unshift_float unshift_integer unshift_pmc \
    unshift_string visit";

pub(super) const DIRECTIVES: &str = "\
    .HLL .annotate .begin_call .begin_return .begin_yield .call .end_call .end_return .end_yield .endm \
    .get_result .globalconst .include .invocant .label .lex .loadlib .macro .macro_const .set_arg \
    .set_return .set_yield .tailcall .yield";

pub(super) const FLAGS: &str = "\
    :anon :call_sig :flat :immediate :init :instanceof :invocant :lex :load :method :multi :named :nsentry \
    :opt_flag :optional :outer :postcomp :slurpy :subid :tag";
