package signon

import (
	"slices"
	"testing"

	"namesake/store/memory"
	st "namesake/store/storetest"
)

// A value's name is not sealed, so one that is the same under every secret would let a copy test guesses of users.
func TestAnAccountIsFiledUnderNamesThatNeedTheSecret(t *testing.T) {
	var names []string
	for range 2 {
		s := memory.Store()
		st.Must(account{"https://login.example", "u1"}.name(t.Context(), s, "email", "ana@home.example", "HOME"))(t)
		for value, err := range s.Backend().Values(t.Context(), "signon/") {
			st.OK(t, err)
			names = append(names, value.Name)
		}
	}
	slices.Sort(names)
	st.Equal(t, "different names in two stores", len(slices.Compact(names)), 4)
}
