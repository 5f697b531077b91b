package ui

import (
	"cmp"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/train/lesson"
	"namesake/ui/windowtest"
)

var (
	everyLesson = flag.Bool("every-lesson", false,
		"with -screenshots, keep a picture of each lesson before and after its try")
	inTheGuide = []string{"lessons", "1", "5", "7", "10", "15", "17", "save"}
)

// A point on the first count of missed matches, at 1280 by 720.
const missedX, missedY = 600, 280

func openTrain(t testing.TB, options windowtest.Options) *windowtest.Window {
	t.Helper()
	w := windowtest.Open(t, options)
	w.See("records")
	w.Press(keyOf("Train"))
	w.See("See the rules at work")
	return w
}

func digests(t *testing.T, folder string) map[string][sha256.Size]byte {
	t.Helper()
	files := map[string][sha256.Size]byte{}
	must(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(path)
		files[path] = sha256.Sum256(content)
		return err
	}))
	return files
}

// claimedFigure matches a claim's score, weight or count of keys, which is written as the screen draws it.
var claimedFigure = regexp.MustCompile(` (?:scores|weighs|shares) (.+)`)

// seeFigures finds a scene's figures in the steps, under the lesson's own words.
func seeFigures(w *windowtest.Window, scene *lesson.Scene) {
	for _, claim := range scene.Claims {
		if figure := claimedFigure.FindStringSubmatch(claim); figure != nil {
			w.SeeAfter("looked up", figure[1])
		}
	}
}

// teach goes through the lesson that is open, and offers a picture of its start and of each thing tried.
func teach(w *windowtest.Window, lessons []lesson.Lesson, place int, take func(name string)) {
	l, number := &lessons[place], place+1
	w.See(fmt.Sprintf("%d of %d %s", number, len(lessons), l.Title), l.Start.Text, "looked up")
	w.SeeNo("Errors …", "Drawing the curve")
	seeFigures(w, &l.Start)
	take(fmt.Sprint(number))
	for i, try := range l.Tries {
		if i > 0 {
			w.See("Try more")
			w.Press("ctrl+g")
		}
		w.See(try.Text, "Show me")
		w.Press("ctrl+g")
		w.SeeNo("Drawing the curve")
		seeFigures(w, &try)
		take(fmt.Sprintf("%d%c", number, 'b'+i))
	}
}

// TestScreenshotsOfAClass teaches every lesson, tunes and saves, on a window that has a real store open.
func TestScreenshotsOfAClass(t *testing.T) {
	lessons, err := lesson.All()
	must(t, err)
	folder, home := cmp.Or(*screenshots, t.TempDir()), t.TempDir()
	actual := filledStoreIn(t, home)
	w := openTrain(t, windowtest.Options{Store: actual, Home: home})
	take := func(name string) {
		if slices.Contains(inTheGuide, name) || *everyLesson {
			w.Photograph(filepath.Join(folder, "train-"+name+".png"))
		}
	}
	before := digests(t, actual.Location)

	take("lessons")
	w.Press("Return")
	for i := range lessons {
		teach(w, lessons, i, take)
		w.Press("ctrl+n")
	}
	w.See("See the rules at work")
	w.PressUntil("Left", "Where to draw the line")
	w.Press("Return")
	w.See("Lower the classic line")
	w.Press("ctrl+g")
	w.SeeNo("Errors …", "Drawing the curve")
	w.See("classic at 0.60")
	w.TabTo("Missed matches")
	w.Press("Home")
	w.See("Classic at 0.50")
	w.Click(missedX, missedY)
	w.See("On file", "outweighed the rest")
	take("cases")
	w.Press("ctrl+s")
	w.See("the match line from 0.7 to 0.6", "more than the default")
	w.Press("Return")
	w.See("Saved. No store has changed.")
	take("save")

	if after := digests(t, actual.Location); len(before) == 0 || !maps.Equal(before, after) {
		t.Errorf("training changed the store: its files were %x, and are %x", before, after)
	}
	saved, err := os.ReadFile(filepath.Join(home, "our-rules.toml"))
	must(t, err)

	w.TabTo("Put to use")
	w.Press("Return")
	w.TabTo("Yes, put it to use")
	take("confirm")
	w.Press("Return")
	w.See("now uses the our-rules rules")
	w.Close()
	desk, err := app.Open(t.Context(), actual)
	must(t, err)
	used, err := desk.RuleSet(t.Context(), check.Options{})
	must(t, cmp.Or(err, desk.Close()))
	if !strings.HasSuffix(string(saved), used) {
		t.Errorf("saved\n%s\nbut the store uses\n%s", saved, used)
	}
}

func TestATrainerMakesFlagsComeAndGo(t *testing.T) {
	w := openTrain(t, windowtest.Options{Store: filledStore(t)})
	w.PressUntil("Down", "Whose number is it?")
	w.Press("Right", "Return")
	w.See("Gloria Pennifold", "19 days ago", "Stopped", "3 unrelated applicants at different addresses")

	w.PressUntil("shift+Tab", "Next lesson")
	w.TabTo("702-555-0163")
	w.Press("End", "BackSpace", "BackSpace")
	w.Type("99")
	w.See("2 unrelated applicants at different addresses")
	w.SeeNo("Stopped")

	w.TabTo("Fraud")
	w.Press("space")
	w.See("702-555-0199 Fraud")
	w.PressUntil("shift+Tab", "702-555-0199")
	w.Press("End", "BackSpace", "BackSpace")
	w.Type("63")
	w.See("Stopped", "that an investigator confirmed as fraud")

	w.Press("ctrl+r")
	w.SeeNo("confirmed as fraud")
	w.Press("ctrl+g")
	w.See("Gloria Ferncastle", "The address, phone and email are all new", "Try more")
	w.SeeNo("unrelated applicants", "Stopped")
}

func TestATrainerEditsAndResets(t *testing.T) {
	home := t.TempDir()
	w := openTrain(t, windowtest.Options{Store: filledStore(t), Home: home})
	w.Press("Return")
	w.See("Bob HALLORAN", "Why A? Matched")
	w.TabTo("Mr. Bob Halloran")
	w.Press("ctrl+a")
	w.See("Bob HALLORAN")
	w.Type("Ann Hallo")
	w.See("Ann HALLO", "Why not A?")
	w.Press("Next", "Next", "Next", "ctrl+b")
	w.See("Classic", "Total points", "Total bits")

	w.Press("ctrl+e")
	w.TabTo("Tax ID 0.22")
	w.Press("Right")
	w.See("Tax ID 0.23")
	w.Drag(260, 352, 356)
	w.See("Tax ID 0.60", "Birth date 0.09")

	w.Press("ctrl+r")
	w.See("Mr. Bob Halloran", "Bob HALLORAN", "Why A? Matched")
	w.Press("ctrl+b", "ctrl+e")
	w.See("Tax ID 0.22", "Birth date 0.17")

	path := filepath.Join(home, "our-rules.toml")
	must(t, os.WriteFile(path, []byte("name = \"ours\"\nmethod = guess\n"), 0o600))
	w.Press("ctrl+s")
	w.See("As many errors as the default")
	w.Press("Return")
	w.See("that file exists")
	w.TabTo("Open")
	w.Press("Return")
	w.See("Not opened: line 2")
	const ours = "name = 'ours'\nmethod = 'weighted_sum'\nverdicts = {match = 0.81, review = 0.5}\nweights = {dob = 1}\n"
	must(t, os.WriteFile(path, []byte(ours), 0o600))
	w.Press("Return")
	w.See("Opened.")
	w.Press("Escape")
	w.See("Match line 0.81", "Birth date 1.00")
}

func TestOnAProjectorALessonIsChosenByArrowsAndItsSlidersGrow(t *testing.T) {
	w := openTrain(t, windowtest.Options{Store: filledStore(t), Width: 1920, Height: 1080})
	w.Press("Right", "Down", "Left", "Return")
	w.See("4 of 29", "Tax ID 0.22")
	// The far end of the tax ID's slider. Unzoomed, the sliders end well to the left of it.
	w.Drag(400, 458, 520)
	w.See("Tax ID 0.60")
}

func TestAClickerGoesThroughTheStepsAndOnToTheNextLesson(t *testing.T) {
	w := openTrain(t, windowtest.Options{Store: filledStore(t), Width: 900, Height: 700})
	w.Press("Next")
	w.See("1 of 29", "Both read as")
	w.Press("Next")
	w.See("shares 8 keys, then 2 more")
	w.Press("Next")
	w.See("Stage 1, by shared keys", "8 keys, then 2 more")
	w.Press("Next", "Next", "Next")
	w.See("What the officer sees", "NO FLAGS", "Continue with the application.")
	w.Press("Next", "Next")
	w.See("2 of 29", "shares no key")
	w.Press("Prior", "Prior")
	w.See("1 of 29", "Wrong matches")

	w.SeeNo("Edit the forms")
	w.Press("ctrl+e")
	w.See("Edit the forms", "Mr. Bob Halloran")
}
