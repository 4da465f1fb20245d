#pragma once

#include "widgets/code_view.h"
#include "widgets/controls.h"

#include <QPointer>

namespace gs::ui {

/// Searches a CodeView as one types. Hidden until opened.
class FindBar : public QFrame {
public:
  FindBar();
  void open(CodeView* searched);

protected:
  void keyPressEvent(QKeyEvent* event) override;

private:
  enum class From { Here, Next, Previous };
  void search(From from);

  QPointer<CodeView> view;
  QLineEdit* field = searchField("Find");
  QLabel* status = label({}, "caption");
};

} // namespace gs::ui
