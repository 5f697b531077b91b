package course

// Round is one pass through some questions.
type Round struct {
	Questions []Question
	// At is the place of the question on show, and is past the last once the round is over.
	At int
	// chosen has a choice for each question that has been answered.
	chosen []*Choice
}

// Over reports whether every question has been answered and left.
func (r *Round) Over() bool { return r.At == len(r.Questions) }

// Question returns the question on show, in a round that is not over.
func (r *Round) Question() *Question { return &r.Questions[r.At] }

// Chosen returns the choice that was made for the question at a place, or nil.
func (r *Round) Chosen(place int) *Choice {
	if place >= len(r.chosen) {
		return nil
	}
	return r.chosen[place]
}

// Choose answers the question on show, and reports whether it did. Only the first choice counts.
func (r *Round) Choose(place int) bool {
	if r.Over() || r.Chosen(r.At) != nil || place < 0 || place >= len(r.Question().Choices) {
		return false
	}
	r.chosen = append(r.chosen, &r.Question().Choices[place])
	return true
}

// Turn goes so many questions on or back, but past none that is unanswered, and reports whether it moved.
func (r *Round) Turn(by int) bool {
	from := r.At
	r.At = min(max(r.At+by, 0), len(r.chosen))
	return r.At != from
}

// Missed returns the questions that were answered wrongly.
func (r *Round) Missed() (missed []Question) {
	for i, choice := range r.chosen {
		if !choice.Right {
			missed = append(missed, r.Questions[i])
		}
	}
	return missed
}
