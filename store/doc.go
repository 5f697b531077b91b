// Package store keeps everything that Namesake remembers, sealed, on any [Backend].
//
// A [Store] encodes, keys and seals; a back end (package local, memory or cluster) only ever sees
// ciphertext and keyed hashes. Features are built from four things, and never touch a back end:
//
// Records are loaded in bulk with [Store.Put] and found by their search keys with [Store.Search].
//
// Notes are small things found by search keys, on a shelf of their own: recent applications,
// decisions, disputes. Writing a [Note] again under its name replaces it, and it may expire.
// [Options.NoteKeys] works out its keys again when the key scheme changes.
// [Store.FindNotes] costs microseconds locally and one round trip on a cluster.
//
// Logs hold entries that are never changed. Appending an [LogEntry] twice under one [ID] keeps the first.
// [Store.Entries] reads on from a [Cursor] in the order of recording, [Store.Newest] reads backwards,
// and [Store.Entry] fetches one. To count each entry exactly once, stop at the first that is not
// Settled and keep the cursor of the one before. A new log is a new name in [Logs].
//
// Values are named and swapped whole: a watchlist, a rule set, a case. A [Swap] states the [Version]
// that it replaces, so nobody overwrites what they have not seen. To keep many values in memory, take
// [Store.Now], list them with [Store.Values], then follow [Store.ChangedValues] from that cursor.
// A swap's own entries are logged only if it is made, which is how a change and its audit event stay together.
// Names are not sealed, so they must hold no personal value; [Store.IDOf] hides one.
// Whatever a Store hashes for a feature (an ID, a record's key, a term) outlasts [Rotate], and may be kept in a body.
//
// [Store.Commit] writes entries, notes and swaps together. Commits from several goroutines share a
// disk flush, so write one at a time from many goroutines or many at a time from one:
//
//	id := store.NewID()
//	_, err := s.Commit(ctx, store.Write{
//		Entries: []store.LogEntry{{Log: store.Inquiries, ID: id, Body: inquiry}},
//		Notes:   []store.Note{{Topic: "application", Name: name, Keys: filed, Body: who, Expires: in30Days}},
//		Swaps:   []store.Swap{{Name: "case/" + id.String(), Body: newCase}},
//	})
//
// A replica takes entries, notes and new values, and passes them to its cluster when it can.
// It refuses every other write with [ErrReplica].
//
// For tests, memory.Store returns an empty Store.
package store
