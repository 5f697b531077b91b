package explain

import (
	"namesake/matching/compare"
)

// The built-in rules' words for rivals that an age can rule out.
const (
	spouse        = "a spouse"
	roommate      = "a roommate"
	parentOrChild = "a parent or child"
	fatherOrSon   = "a father or son"
)

// relation corrects the word for the closest rival by age, of which the rules know nothing.
// It never says which of two adults is older, since an officer who may not see the birth date on file reads it too.
func relation(rival string, born compare.Level, applicantIsMinor, otherIsMinor bool) string {
	apart := born == compare.GenerationApart
	switch {
	case applicantIsMinor && rival == fatherOrSon:
		return "the father"
	case applicantIsMinor && (rival == parentOrChild || rival == spouse && apart):
		return "a parent"
	case applicantIsMinor && rival == roommate:
		return "someone in the same household"
	case rival == spouse && apart:
		return "a parent, child or other relative"
	case rival == spouse && (applicantIsMinor || otherIsMinor):
		return "a relative"
	}
	return rival
}
