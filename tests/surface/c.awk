# Reads presence.h, and writes C in which each `fact` is a line of the surface. The compiler works out the numbers.
function fact(text, number) { printf "FACT(\"%s\", %s)\n", text, number }
function plain_fact(text) { printf "__asm__ volatile(\"# fact %s\");\n", text }

# A type and a name, without the name: the ABI does not depend on what a parameter is called.
function type_of(declaration) {
    sub(/[A-Za-z0-9_]+$/, "", declaration)
    sub(/ $/, "", declaration)
    return declaration
}

function signature(kind, name, result, parameters,    count, each, i, list) {
    count = split(parameters, each, /, /)
    for (i = 1; i <= count; i++) list = list (i > 1 ? ", " : "") (each[i] == "void" ? "void" : type_of(each[i]))
    plain_fact(kind " " name " " result " (" list ")")
}

BEGIN {
    print "#include \"presence.h\""
    print "#define FACT(text, number) __asm__ volatile(\"# fact \" text \" %c0\" : : \"n\"((long long)(number)));"
    print "void facts(void) {"
}

END { print "}" }

/^ *(\/\/|\/?\*|$)/ || /^(#ifdef|#ifndef|#include|#define PRESENCE_H|extern "C"|}$)/ { next }

# Padding for 32-bit pointers shows in the offsets after it.
/^#if / { is_conditional = 1 }
/^#endif/ { is_conditional = 0; next }
is_conditional { next }

/^#define/ {
    if ($2 == "PRESENCE_ABI_VERSION") fact("version", $2)
    else fact("constant " $2 " is", $2)
    next
}

/^typedef struct .* \{$/ { record = $3; can_grow = 0; next }

record && /^}/ {
    # Taking its size has the compiler look for padding in it.
    print "(void)sizeof(" record ");"
    if (!can_grow) fact("struct " record " has size", "sizeof(" record ")")
    record = ""
    next
}

record {
    sub(/^ +/, ""); sub(/;$/, "")
    extent = match($0, /\[.*/) ? substr($0, RSTART) : ""
    sub(/\[.*/, "")
    name = $NF; sub(/^\*+/, "", name)
    can_grow = can_grow || name == "struct_size"
    fact("field " record "." name " " type_of($0) extent " at", "offsetof(" record ", " name ")")
    next
}

{ declaration = declaration " " $0 }

/;$/ {
    $0 = declaration; declaration = ""; $1 = $1
    parameters = $0; sub(/\);$/, "", parameters); sub(/.*\(/, "", parameters)
    if (!/\(/) {
        sub(/^typedef /, ""); sub(/;$/, "")
        plain_fact("type " $NF " " type_of($0))
    } else if (sub(/^typedef /, "")) {
        sub(/\)\(.*/, ""); sub(/\(\*/, "")
        name = $NF; sub(/^\*+/, "", name)
        signature("callback", name, type_of($0), parameters)
    } else {
        sub(/\(.*/, "")
        name = $NF; sub(/^\*+/, "", name)
        signature("function", name, type_of($0), parameters)
    }
}
