#pragma once

#include "panels/config_panel.h"
#include "panels/ir_panel.h"
#include "panels/ops_panel.h"
#include "panels/run_panel.h"
#include "panels/source_panel.h"
#include "panels/tune_panel.h"
#include "shell/files.h"
#include "shell/outputs.h"
#include "widgets/target_chips.h"

#include <QMainWindow>

namespace gs::ui {

/// Arranges the panels and gives them menus. Load a workspace into its document before showing it.
class MainWindow : public QMainWindow {
public:
  MainWindow();
  ~MainWindow() override;

  /// Restores the layout of the last window, and from here on keeps this one's.
  void startRemembering();
  void showTab(const QString& title);
  /// Saves the window as it looks. Throws Error.
  void saveScreenshot(const QString& path);

  Document document;
  Results results{document};
  Runs runs{document, results};

private:
  Context context{document, results, runs};
  Notice* notice = new Notice;

public:
  Files files{document, *notice, *this};
  Outputs outputs{context, *notice, *this};

protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

private:
  // In main_window.cpp:
  QWidget* createTabs();
  QWidget* createBody();
  QWidget* createStatusLine();
  void followDocument();
  void updateStatus();
  Panel* currentPanel() const;

  // In menus.cpp:
  QWidget* createTopBar();
  void fillFileMenu(QMenu* menu);
  void fillEditMenu(QMenu* menu);
  void fillViewMenu(QMenu* menu);
  void fillRunMenu(QMenu* menu);
  void newFromForm(WorkloadForm::Kind kind);
  void runOn(const std::string& device);
  void find();
  void focusNextArea();
  void copyCommand();
  void chooseTheme(std::optional<Theme> theme);

  SourcePanel* source = nullptr;
  OpsPanel* ops = nullptr;
  ConfigPanel* config = nullptr;
  IrPanel* ir = nullptr;
  RunPanel* run = nullptr;
  TunePanel* tune = nullptr;
  TargetChips* chips = new TargetChips(document);
  QTabBar* tabs = new QTabBar;
  QStackedLayout* pages = new QStackedLayout;
  ElidedLabel *selection = new ElidedLabel, *command = new ElidedLabel;
  QLabel* activity = label({}, "caption");

  QList<QAction*> configActions;
  QList<QAction*> needOp, needKernel; ///< disabled without one
  QAction *pin = nullptr, *saveFigure = nullptr;
  QAction *simulate = nullptr, *devices = nullptr, *exportKernel = nullptr, *report = nullptr;
  QAction* tuneOp = nullptr;
  bool remembering = false;
};

} // namespace gs::ui
