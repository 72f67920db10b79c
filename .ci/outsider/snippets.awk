# Turns the Java blocks of one Markdown page into tests: a block that declares a class becomes its file, and the others
# run one after the other in one method. A block under the line "<!-- not run -->" is left out.
BEGIN {
  package = "page_" tolower(page)
  gsub(/[^a-z_]/, "_", package)
  count = split("java.io java.nio.file java.time java.util java.util.concurrent java.util.concurrent.atomic java.util.stream " \
                "net.jqwik.api dev.slackline dev.slackline.model dev.slackline.online dev.slackline.datasets " \
                "dev.slackline.spi dev.slackline.simulator dev.slackline.testkit", imported, " ")
  header = "package " package ";\n"
  for (k = 1; k <= count; k++) header = header "import " imported[k] ".*;\n"
}

function write(name, source,    folder) {
  folder = "src/test/java/" package
  system("mkdir -p " folder)
  print header source > (folder "/" name ".java")
}

inside && /^```/ {
  inside = 0
  if (class != "") write(class, block)
  else statements = statements block
}
inside && /^import / { header = header $0 "\n"; next }
inside {
  block = block $0 "\n"
  if (/^(public |final )*class /) { class = $0; sub(/^(public |final )*class /, "", class); sub(/[^A-Za-z0-9].*/, "", class) }
}
/^```java/ && previous != "<!-- not run -->" { inside = 1; block = ""; class = "" }
{ previous = $0 }

END {
  if (statements != "")
    write("SnippetsTest", "class SnippetsTest {\n@Example void run() throws Exception {\n" statements "}\n}")
}
