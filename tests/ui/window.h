#pragma once

#include "shell/main_window.h"
#include "style/strings.h"

#include <QMessageBox>
#include <QTemporaryDir>
#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>

#include <gmock/gmock.h>

inline void PrintTo(const QString& text, std::ostream* out) {
  *out << text.toStdString();
}

namespace gs::ui {

MATCHER_P(Mentions, words, "") {
  return arg.contains(words);
}

/// Lets events through until the condition holds.
bool eventually(const std::function<bool()>& condition);

/// A small GEMM as linalg.
Source gemm(const char* sizes = "128x128x256", const char* types = "f16,f16,f32");

/// A real window, driven by keys and clicks, with every model under QAbstractItemModelTester.
class Window : public testing::Test {
protected:
  Window();

  void open(Source source, const char* targets, const QString& tab = "Why");
  void settle();

  /// The visible widget of that type with that accessible name or text. Throws if there is none.
  template <typename Widget>
  Widget* find(const QString& name = {}) {
    for (QWidget* widget : window.findChildren<QWidget*>())
      if (auto* typed = dynamic_cast<Widget*>(widget); typed && isCalled(*widget, name))
        return typed;
    throw std::runtime_error("no visible widget called " + name.toStdString());
  }
  std::vector<CodePane*> panes();

  void click(const QString& button);
  void clickCell(Table* table, int row, int column, bool twice = false);
  /// Scrolls to it first.
  void clickLine(CodeView& view, int line);
  void choose(const QString& combo, const QString& item);
  /// Replaces what the field holds.
  void type(QWidget* field, const QString& text);
  void press(const char* shortcut);
  /// Of the next message box, whose text is then in `question`.
  void answerWith(QMessageBox::StandardButton button);

  /// Types a path into the next file dialog, whose proposal is then in `question`.
  void answerWith(const QString& path);
  /// Triggers the menu item with that text, less its `&`.
  void pick(const QString& item);

  /// Of the ops table, as it reads.
  QString verdict(int row, int target);
  /// Of all visible labels.
  QString visibleText();
  std::vector<std::string> settings(int column);

  QTemporaryDir folder;
  MainWindow window;
  Document& document = window.document;
  QString question;

private:
  static bool isCalled(const QWidget& widget, const QString& name);
};

} // namespace gs::ui
