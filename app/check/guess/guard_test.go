package guess

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"namesake/app/logs/caller"
	"namesake/store"
	"namesake/store/memory"
	st "namesake/store/storetest"
)

// tryOfYear claims to be one record's person, born in a year.
func tryOfYear(year int) *Try {
	return &Try{
		Values:  []Value{{Column: birthDate, Text: fmt.Sprint(1900+year, "-01-02")}},
		Targets: []Target{{ID: "record/1", Aim: Claimed}},
	}
}

// limitPassed judges and stores one try, and returns the limit that holds it, or 0.
func limitPassed(t *testing.T, s *store.Store, user, bank string, year int) int {
	t.Helper()
	who := caller.Caller{User: user, Bank: bank}
	judgment := st.Must(new(Guard).Judge(t.Context(), s, who, []*Try{tryOfYear(year)}))(t)
	defer judgment.Release()
	st.Must(s.Commit(t.Context(), store.Write{Notes: judgment.Notes}))(t)
	if hold := judgment.Holds[0]; hold != nil {
		return hold.Limit
	}
	return 0
}

func TestAUserIsHeldForADayAfterTooManyValues(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := memory.Store()
		for i := range 2 * UserLimit {
			st.Equal(t, "values that repeat within the limit", limitPassed(t, s, "ana", "A", i%UserLimit), 0)
		}
		st.Equal(t, "one value more", limitPassed(t, s, "ana", "A", UserLimit), UserLimit)
		st.Equal(t, "an earlier value, once held", limitPassed(t, s, "ana", "A", 0), UserLimit)
		st.Equal(t, "a colleague", limitPassed(t, s, "bo", "A", 0), 0)
		time.Sleep(remembered + time.Second)
		st.Equal(t, "the next day", limitPassed(t, s, "ana", "A", UserLimit), 0)
	})
}

func TestABanksUsersShareALimit(t *testing.T) {
	s := memory.Store()
	for i := range BankLimit {
		st.Equal(t, "a value for each user", limitPassed(t, s, fmt.Sprint("user", i), "A", i), 0)
	}
	st.Equal(t, "one value more", limitPassed(t, s, "ana", "A", BankLimit), BankLimit)
	st.Equal(t, "a colleague", limitPassed(t, s, "bo", "A", 0), BankLimit)
	st.Equal(t, "another bank", limitPassed(t, s, "ana", "B", BankLimit), 0)
}

func TestTriesCountBeforeTheyAreStored(t *testing.T) {
	var guard Guard
	s, ana := memory.Store(), caller.Caller{User: "ana", Bank: "A"}
	var judgments []*Judgment
	for year := range UserLimit + 1 {
		judgment := st.Must(guard.Judge(t.Context(), s, ana, []*Try{nil, tryOfYear(year)}))(t)
		st.Equal(t, "held", judgment.Holds[1] != nil, year == UserLimit)
		judgments = append(judgments, judgment)
	}
	for _, judgment := range judgments {
		judgment.Release()
	}
	st.Equal(t, "targets pending after release", len(guard.pending), 0)
}
