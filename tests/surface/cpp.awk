# Reads Clang's dump of the namespace's declarations, and prints the names that a program can use. Each version of
# Clang spells types in its own way, so those are left out.

/^Dumping / { next }

{
    match($0, /^[|` -]*/)
    depth = RLENGTH / 2
    $0 = substr($0, RLENGTH + 1)
    is_scope[depth] = 0
}

# Only namespaces, classes and templates hold names, and not the bodies of functions.
depth && !is_scope[depth - 1] { next }

$1 == "AccessSpecDecl" { is_open[depth - 1] = $NF == "public" }

$1 !~ /Decl$/ || / implicit / || (depth && !is_open[depth - 1]) { next }

{ outer = depth ? path[depth - 1] : "" }

$1 ~ /^(Namespace|ClassTemplate|FunctionTemplate)Decl$/ {
    is_scope[depth] = is_open[depth] = 1
    path[depth] = outer ($1 == "NamespaceDecl" ? $NF "::" : "")
}

$1 ~ /^(CXXRecord|ClassTemplateSpecialization)Decl$/ && $NF == "definition" {
    is_scope[depth] = 1
    is_open[depth] = $(NF - 2) == "struct"
    path[depth] = outer $(NF - 1) "::"
    show(outer $(NF - 1))
}

$1 ~ /^(CXXMethod|Function|Field|Var|TypeAlias)Decl$/ {
    sub(/ '.*/, "")
    show(outer $NF)
}

# Programs reach two classes of the detail, as a base and through aliases.
function show(name) { if (name !~ /^detail::/ || name ~ /^detail::(Rows|Scoped)::/) print name }
