#include "editor/identity.hpp"
#include "support/testing.hpp"

namespace likeness::test {
namespace {

class SavedPerson : public ::testing::Test {
protected:
    SavedPerson() {
        set("eye", 1);
        history_.current().file = "ada.json";
    }

    void set(const char* slider, float value) {
        ok(editor_.set(slider, value));
        history_.follow(editor_);
    }
    void reset_all() {
        editor_.reset_all();
        history_.become({}, editor_);
    }
    std::string after_undo() {
        editor_.undo();
        history_.follow(editor_);
        return file();
    }
    std::string after_redo() {
        editor_.redo();
        history_.follow(editor_);
        return file();
    }
    [[nodiscard]] std::string file() const { return history_.current().file.string(); }

    Editor editor_{ok(Appearance::create(shapes_of({"eye", "nose"})))};
    app::IdentityHistory history_{{}, editor_};
};

TEST_F(SavedPerson, KeepsItsFileThroughEditsAndTheirUndoing) {
    set("nose", 1);
    EXPECT_EQ(file(), "ada.json");
    EXPECT_EQ(after_undo(), "ada.json");
    EXPECT_EQ(after_undo(), "ada.json");
}

TEST_F(SavedPerson, UndoAndRedoCarryEachFileWithItsLook) {
    reset_all();
    set("nose", 1);
    EXPECT_EQ(file(), "");
    history_.current().file = "bo.json";
    EXPECT_EQ(after_undo(), "bo.json");
    EXPECT_EQ(after_undo(), "ada.json");
    EXPECT_EQ(after_redo(), "bo.json");
}

TEST_F(SavedPerson, SomeoneWhoComesToLookTheSameIsStillSomeoneElse) {
    reset_all();
    set("eye", 1);
    set("nose", 1);
    EXPECT_EQ(after_undo(), "");
}

TEST_F(SavedPerson, ADragThroughManyMixesIsOneStepBack) {
    editor_.begin_gesture();
    for (const float share : {0.2F, 0.4F, 0.6F}) {
        ok(editor_.set("nose", share));
        history_.become({}, editor_);
    }
    editor_.end_gesture();
    EXPECT_EQ(after_undo(), "ada.json");
    EXPECT_EQ(after_redo(), "");
}

}  // namespace
}  // namespace likeness::test
