"""The names that C++ keeps for itself, and how protoc and flatc bend them."""

_KEYWORDS = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
    char32_t class compl concept const consteval constexpr constinit const_cast continue co_await
    co_return co_yield decltype default delete do double dynamic_cast else enum explicit export
    extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq
    nullptr operator or or_eq private protected public register reinterpret_cast requires return
    short signed sizeof static static_assert static_cast struct switch template this thread_local
    throw true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t
    while xor xor_eq
"""
# What the system's headers may define as macros.
_MACROS = """
    errno h_errno stdin stdout stderr linux unix math_errhandling sched_priority st_atime st_mtime
    st_ctime d_fileno sa_handler sa_sigaction si_pid si_uid si_status si_value si_addr si_int si_fd
    s6_addr s6_addr16 s6_addr32
"""
_MESSAGE_METHODS = """
    Clear CopyFrom GetDescriptor GetMetadata GetReflection IsInitialized MergeFrom New Swap
    UnsafeArenaSwap
"""
_FLATC_EXTRA = "atomic_cancel atomic_commit atomic_noexcept import module synchronized"

KEYWORDS = frozenset(_KEYWORDS.split())
RESERVED = KEYWORDS | frozenset(_MACROS.split())
# The generators put an underscore after these.
PROTOC_WORDS = (KEYWORDS - {"typeof"}) | {"NULL", "assert"}
PROTOC_TYPES = PROTOC_WORDS | frozenset(_MESSAGE_METHODS.split())
PROTOC_FIELDS = PROTOC_WORDS | frozenset(
    ["default_instance", "descriptor", "mutable_unknown_fields", "unknown_fields"]
)
FLATC_FIELDS = (KEYWORDS - {"char8_t", "consteval", "constinit", "typeof"}) | frozenset(
    _FLATC_EXTRA.split()
)


def bent(name: str, reserved: frozenset[str]) -> str:
    return f"{name}_" if name in reserved else name
