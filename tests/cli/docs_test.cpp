// Runs the commands that the manual and the help show.
//
// A command is a line of a code block that starts with `gemmscope ` or `build/bin/gemmscope `,
// with or without a `$ `. A page's commands run in order in one folder, and must succeed unless
// they end with `# exits with N`. One that names the reader's own file must get as far as opening
// it. Synopses, and commands that need a GPU or its measurements, are not run.

#include "cli/cli.h"

#include "harness/paths.h"
#include "support/text.h"

#include <regex>

namespace gs::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> commandsIn(const std::string& page) {
  static const std::regex continued(R"(\\\n *)");
  static const std::regex command(R"((?:\$ )?(?:\./)?(?:build/bin/)?(gemmscope .*))");
  std::vector<std::string> commands;
  std::string joined = std::regex_replace(page, continued, "");
  bool inBlock = false;
  for (std::string_view line : split(joined, "\n")) {
    inBlock ^= line.starts_with("```");
    std::match_results<std::string_view::iterator> match;
    if (inBlock && std::regex_match(line.begin(), line.end(), match, command))
      commands.push_back(match[1]);
  }
  return commands;
}

class Manual : public Cli {
protected:
  Manual() { fs::create_directory_symlink(sourcePath("resources"), folder / "resources"); }

  /// True if it ran to its end.
  bool check(const std::string& command) const {
    static const std::regex notRun(R"(INPUT|\[--|(hip|cuda):\d|ssh://|--arch native|--tuned)");
    static const std::regex exits(R"(# exits with (\d))");
    if (std::regex_search(command, notRun))
      return false;
    Ended ended =
        execute({"bash", "-c",
                 "PATH=$0:$PATH HOME=$PWD; unset ${!XDG_@}; " + command + "\nexit ${PIPESTATUS[0]}",
                 programPath("gemmscope").parent_path()});
    if (ended.status == 2 && lacksReadersFile(command, ended.err))
      return false;
    std::smatch match;
    EXPECT_EQ(ended.status, std::regex_search(command, match, exits) ? std::stoi(match[1]) : 0)
        << command << "\n"
        << ended.err;
    return true;
  }

private:
  bool lacksReadersFile(std::string_view command, const std::string& message) const {
    return std::ranges::any_of(split(command, " "), [&](std::string_view word) {
      return fs::path(word).has_extension() && !word.starts_with("resources/") &&
             !fs::exists(folder.path() / word) && message.find(word) != std::string::npos;
    });
  }
};

TEST_F(Manual, EveryCommandOfTheTourRuns) {
  std::vector<std::string> commands = commandsIn(readFile(sourcePath("docs/tour.md")));
  EXPECT_GE(commands.size(), 10);
  for (const std::string& command : commands)
    EXPECT_TRUE(check(command)) << command;
}

TEST_F(Manual, TheOtherPagesCommandsRun) {
  int ran = 0;
  for (const fs::path& place : {sourcePath(""), sourcePath("docs")})
    for (const fs::path& page : fs::directory_iterator(place))
      if (page.extension() == ".md" && page.filename() != "tour.md")
        for (const std::string& command : commandsIn(readFile(page)))
          ran += check(command);
  EXPECT_GE(ran, 2);
}

TEST_F(Manual, EveryHelpHasAnExampleThatRuns) {
  std::string help = gemmscope("--help").out;
  std::vector<std::string> names = {""};
  std::string list = help.substr(help.find("Subcommands:"));
  list.erase(list.find("Example:"));
  std::regex listed(R"(\n  ([a-z]+) )");
  for (std::sregex_iterator at(list.begin(), list.end(), listed), end; at != end; ++at)
    names.push_back((*at)[1]);
  EXPECT_THAT(names, testing::IsSupersetOf({"analyze", "lower", "export"}));
  for (const std::string& name : names) {
    help = gemmscope(name + " --help").out;
    std::vector<std::string> examples = commandsIn("```" + help.substr(help.find("Example:")));
    EXPECT_FALSE(examples.empty()) << name;
    for (const std::string& example : examples)
      check(example);
  }
}

TEST_F(Manual, TheOtherProgramsHelpHasAnExample) {
  for (std::string name : {"gemmscope-gui", "gemmscope-opt"})
    EXPECT_THAT(execute({programPath(name), "--help"}).out,
                testing::HasSubstr("Example:\n  " + name));
}

} // namespace
} // namespace gs::test
