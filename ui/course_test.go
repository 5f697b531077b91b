package ui

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"namesake/app/serve/access"
	"namesake/app/train/course"
	"namesake/ui/windowtest"
)

// answerQuestion waits for a question and the words of its answer, and makes a right or a wrong choice.
func answerQuestion(w *windowtest.Window, q *course.Question, rightly bool) {
	w.See(q.Text, "What do you do?", q.Quote)
	place := slices.IndexFunc(q.Choices, func(c course.Choice) bool { return c.Right == rightly })
	w.Press(strconv.Itoa(place + 1))
	w.See(q.Choices[place].Why, q.Right().Why)
}

func TestScreenshotsOfTheCourse(t *testing.T) {
	questions, err := course.Questions()
	must(t, err)
	folder, actual := cmp.Or(*screenshots, t.TempDir()), filledStore(t)
	w := openTrain(t, windowtest.Options{Store: actual})
	before := digests(t, actual.Location)
	w.Press("Up", "Return")
	const missed = 7
	for i := range questions {
		w.See(fmt.Sprintf("Question %d of %d", i+1, len(questions)))
		// Neither of these may skip a question or answer it.
		w.Press("Return", "Next")
		answerQuestion(w, &questions[i], i != missed)
		if i == missed {
			w.See("Not quite", "The right choice")
			w.Photograph(filepath.Join(folder, "train-course.png"))
		}
		w.Press("Return")
	}
	w.See(fmt.Sprintf("You got %d of %d right", len(questions)-1, len(questions)), "Missed "+questions[missed].Topic)
	w.Press("Return")
	w.See("Question 1 of 1")
	answerQuestion(w, &questions[missed], true)
	w.Press("Next")
	w.See("You got 1 of 1 right")
	w.SeeNo("Try the missed ones again")
	if after := digests(t, actual.Location); len(before) == 0 || !maps.Equal(before, after) {
		t.Errorf("the course changed the store: its files were %x, and are %x", before, after)
	}
}

func TestAnOfficerTakesTheCourseAsTheirTokenShowsAnswers(t *testing.T) {
	questions, err := course.Questions()
	must(t, err)
	server, token := served(t)
	w := windowtest.Open(t, windowtest.Options{Store: onService(t, server, token("ana", access.Officer))})
	w.See("ana, officer at Cascade")
	w.Press(keyOf("Train"))
	w.See("The course for officers")
	w.Press("ctrl+o")
	w.See("Name withheld")
	answerQuestion(w, &questions[0], true)
	w.Press("Escape")
	w.See("See the rules at work")
	w.Press("ctrl+o")
	w.See(questions[0].Right().Why)
}
