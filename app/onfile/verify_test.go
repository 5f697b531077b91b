package onfile

import (
	"testing"

	"namesake/store"
	st "namesake/store/storetest"
)

func TestOnlyARepairMendsKeys(t *testing.T) {
	ctx, r := threeOnFile(t)
	st.Equal(t, "a sound store", st.Must(r.Verify(ctx, true))(t), Verification{Records: 3})
	st.Equal(t, "its audit", lastAudited(t, r), "Found nothing to repair")

	misfile := func(store.Shelf, store.Item) ([]store.Term, error) { return []store.Term{42}, nil }
	st.Must(r.Store.Backend().Verify(ctx, misfile, true))(t)
	for _, repair := range []bool{false, true} {
		want := Verification{Records: 3, MissingKeys: 3, StaleKeys: 3, Repaired: repair}
		st.Equal(t, "a misfiled store", st.Must(r.Verify(ctx, repair))(t), want)
	}
	st.Equal(t, "after the repair", st.Must(r.Verify(ctx, false))(t), Verification{Records: 3})
}

func TestALossIsNotedUntilItIsAccepted(t *testing.T) {
	ctx, r := threeOnFile(t)
	hasLoss := func() bool { return st.Must(r.Store.Gaps(ctx))(t).LostOn != "" }
	damaged := store.Item{Key: store.Key{9}, Sealed: []byte("not sealed at all")}
	st.Must(r.Store.Backend().Put(ctx, []store.Item{damaged}, false))(t)

	st.Equal(t, "unreadable records", st.Must(r.Verify(ctx, true))(t).Unreadable, 1)
	st.Equal(t, "a loss after the repair", hasLoss(), true)
	st.OK(t, r.AcceptLoss(ctx))
	st.Equal(t, "a loss once accepted", hasLoss(), false)
}
