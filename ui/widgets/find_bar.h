#pragma once

#include "widgets/code_view.h"
#include "widgets/controls.h"

#include <QPointer>

namespace gs::ui {

/// Searches a CodeView as one types, and replaces in one that can be edited. Hidden until opened.
class FindBar : public QFrame {
public:
  FindBar();
  void open(CodeView* searched);

protected:
  void keyPressEvent(QKeyEvent* event) override;

private:
  enum class From { Here, Next, Previous };
  void search(From from);
  void replaceAll();

  QPointer<CodeView> view;
  QLineEdit* field = searchField("Find");
  QLineEdit* replacement = new QLineEdit;
  QFrame* replacing;
  QLabel* status = label({}, "caption");
};

} // namespace gs::ui
