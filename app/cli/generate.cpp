// The man page and the shell completion, made from the commands' own tables when building.

#include "command.h"

#include "driver/lowering.h"
#include "support/files.h"
#include "support/text.h"

#include <fmt/ranges.h>

namespace gs::cli {
namespace {

using Words = std::vector<std::string>;

void forEachCommand(auto visit) {
  for (const CommandEntry& entry : commands())
    if (!entry.summary.empty())
      visit(entry, entry.create()->options());
}

bool isPositional(const Option& option) {
  return !option.names.starts_with('-');
}

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (char c : text)
    escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\'' ? "\\(aq" : std::string(1, c);
  return escaped;
}

std::string manItem(std::string_view bold, std::string_view italic, std::string_view text) {
  return fmt::format(".TP\n\\fB{}\\fR{}\\fI{}\\fR\n{}\n", roff(bold),
                     bold.empty() || italic.empty() ? "" : " ", roff(italic), roff(text));
}

std::string manPage() {
  std::string page = R"(.TH GEMMSCOPE 1 "" gemmscope "User Commands"
.nh
.ad l
.SH NAME
gemmscope \- analyse, compile, simulate and export GEMMs for GPU matrix units
.SH SYNOPSIS
.B gemmscope
.I COMMAND
.RI [ OPTION ]...
.SH DESCRIPTION
Shows which GEMMs and convolutions get matrix instructions on a GPU, and why.
Every command takes \fB\-\-help\fR, and \fB\-\-json\fR to print one JSON object.
.SH COMMANDS
)";
  forEachCommand([&](const CommandEntry& entry, const std::vector<Option>& options) {
    page += fmt::format(".SS gemmscope {}\n{}.\n", entry.name, roff(entry.summary));
    for (const Option& option : options)
      page += manItem(isPositional(option) ? "" : option.names, option.placeholder,
                      option.help + (option.required ? " (required)" : ""));
    page += fmt::format(".PP\nExample:\n.IP\n{}\n", roff(entry.example));
  });
  page += ".SH CONFIG\nThe keys of \\fB\\-\\-set\\fR. The planner chooses whatever is not set.\n";
  for (const ConfigKey& key : configKeys())
    page += manItem(key.name,
                    fmt::format("{}{}", fmt::join(key.values, " | "), key.open ? " | ..." : ""),
                    key.meaning);
  return page + ".SH EXIT STATUS\n" + manItem("0", "", "Fine") +
         manItem("1", "", "A check failed: a wrong result, a simulator finding or --require") +
         manItem("2", "", "Bad input or a refused config") +
         manItem("3", "", "A device or tool is missing") + R"(.SH SEE ALSO
\fBgemmscope\-gui \-\-help\fR for the window, \fBgemmscope\-run \-\-help\fR for the runner,
and the manual in \fIshare/doc/gemmscope\fR.
)";
}

/// What may stand for an option's placeholder. With none, the shell offers files.
Words valuesFor(const Option& option) {
  Words words;
  auto add = [&](const auto& items, auto name) {
    for (const auto& item : items)
      words.emplace_back(std::invoke(name, item));
  };
  auto named = [](auto value) { return nameOf(value); };
  const std::string& placeholder = option.placeholder;
  if (placeholder == "T" || placeholder == "TARGET" || placeholder.starts_with("T[")) {
    add(allArchitectures(), &Architecture::name);
    add(allDevices(), &Device::name);
    if (placeholder != "T")
      words.insert(words.end(), {"all", "native"});
  } else if (placeholder == "STAGE") {
    add(allStages(), named);
  } else if (placeholder == "VERDICT") {
    for (int verdict = 0; verdict <= static_cast<int>(Verdict::None); ++verdict)
      words.emplace_back(nameOf(static_cast<Verdict>(verdict)));
  } else if (placeholder == "A,B,C") {
    add(allElementTypes(), &ElementInfo::name);
  } else if (placeholder == "KEY=VALUE") {
    add(configKeys(), [](const ConfigKey& key) { return fmt::format("{}=", key.name); });
  } else if (placeholder.find('|') != std::string::npos) {
    add(split(placeholder, "|"), std::identity());
  }
  return words;
}

std::string bashCompletion() {
  std::string cases;
  auto addCase = [&](const std::string& pattern, const auto& words) {
    if (!words.empty())
      cases += fmt::format("  {}) words='{}' ;;\n", pattern, fmt::join(words, " "));
  };
  for (const ConfigKey& key : configKeys())
    addCase(fmt::format("*' {}='", key.name), key.values);
  Words names = {"--help", "--version"};
  forEachCommand([&](const CommandEntry& entry, const std::vector<Option>& options) {
    names.push_back(entry.name);
    std::vector<std::string_view> flags = {"--help", "--json"};
    for (const Option& option : options)
      if (!isPositional(option))
        flags.push_back(split(option.names, ",").back());
    addCase(fmt::format("'{} '*-", entry.name), flags);
    for (const Option& option : options)
      addCase(isPositional(option)
                  ? fmt::format("'{} '", entry.name)
                  : fmt::format("'{} '*{}[\\ =]", entry.name, split(option.names, ",").back()),
              valuesFor(option));
  });
  addCase("''|-", names);
  return fmt::format(R"(# Written by `gemmscope generate bash`.
_gemmscope() {{
  local word=$2 line=${{COMP_LINE:0:COMP_POINT}} words='' listed=''
  # What is matched: the line from the command to this word, and its dash if it has one.
  line=${{line%"$word"}}
  line=${{line#*"$1" }}
  [[ $word != -* ]] || line+=-
  [[ $word != *,* ]] || listed=${{word%,*}},
  case $line in
{}  esac
  mapfile -t COMPREPLY < <(compgen -P "$listed" -W "$words" -- "${{word##*,}}")
  [[ ${{COMPREPLY[0]:-}} != *= ]] || compopt -o nospace 2>/dev/null || true
}}
complete -o default -F _gemmscope gemmscope
)",
                     cases);
}

class Generate : public Command {
public:
  std::vector<Option> options() override {
    return {{"kind", &kind, "The man page or the completion script", "man|bash", true},
            {"-o,--output", &output, "Where to write it", "FILE", true}};
  }

  ExitStatus run(Invocation&) override {
    if (kind != "man" && kind != "bash")
      badInput("generate makes man or bash, not '{}'", kind);
    writeFile(output, kind == "man" ? manPage() : bashCompletion());
    return Fine;
  }

private:
  std::string kind, output;
};

// Without a summary, it is left out of the help.
const Registration<Generate> registration(1000, "generate", "",
                                          "gemmscope generate man -o gemmscope.1");

} // namespace
} // namespace gs::cli
