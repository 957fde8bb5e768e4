# Reads presence.h, and writes C that reaches every function in it, so that a test cannot miss a new one:
#
# - A wrapper that takes each function's name, and makes its call inside the program's own macro
#   AROUND(name, world or NULL, probe or NULL, whether that is const, statement).
# - EACH_CALL_ON_A_WORLD(DO, it, source) and EACH_CALL_ON_A_PROBE(DO, it), which give DO(whether it is const, call) each
#   call on `it` but destroy. The other arguments are zeros.

/^[A-Za-z].*presence_[a-z_]*\(/ { is_open = 1 }
is_open { prototype = prototype $0 }
is_open && /;$/ { wrap(prototype); is_open = 0; prototype = "" }

function wrap(text,    type, name, list, parameters, count, i, arguments, zeros, kind, is_const, call) {
    gsub(/ +/, " ", text)
    match(text, /presence_[a-z_]*/)
    type = substr(text, 1, RSTART - 1)
    name = substr(text, RSTART, RLENGTH)
    list = substr(text, RSTART + RLENGTH + 1)
    sub(/\);$/, "", list)
    count = list == "void" ? 0 : split(list, parameters, ", ")
    for (i = 1; i <= count; i++) {
        match(parameters[i], /[a-z_0-9]*$/)
        arguments = arguments (i > 1 ? ", " : "") substr(parameters[i], RSTART)
        zeros = zeros (i == 1 ? "it" : parameters[i] ~ /PresenceWorld \*/ ? ", source" : ", 0")
    }
    kind = parameters[1] ~ /PresenceWorld \*world/ ? "WORLD" : parameters[1] ~ /PresenceProbe \*probe/ ? "PROBE" : ""
    is_const = parameters[1] ~ /^const/
    if (kind && type != "void ") calls[kind] = calls[kind] " \\\n    DO(" is_const ", " name "(" zeros "))"

    # Never inlined, so that none of the caller's arithmetic can move into what AROUND sets up.
    call = (type == "void " ? "" : "result = ") name "(" arguments ")"
    print "__attribute__((noinline, unused)) static " type "around_" name "(" list ") {"
    if (type != "void ") print "    " type "result;"
    print "    AROUND(\"" name "\", " (kind == "WORLD" ? "world" : "NULL") ", " (kind == "PROBE" ? "probe" : "NULL") \
        ", " is_const ", " call ");"
    if (type != "void ") print "    return result;"
    print "}\n#define " name " around_" name
}

END {
    print "#define EACH_CALL_ON_A_WORLD(DO, it, source)" calls["WORLD"]
    print "#define EACH_CALL_ON_A_PROBE(DO, it)" calls["PROBE"]
}
