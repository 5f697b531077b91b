package check

import (
	"context"
	"slices"

	"namesake/app/logs/audit"
	"namesake/matching/risk"
	"namesake/matching/script"
	"namesake/matching/words"
	"namesake/store"
	"namesake/store/stored"
)

// ownScriptsName is absent while the store has only the built-in scripts.
const ownScriptsName = "scripts/own"

func newScriptCache() *store.ValueCache[script.Table] {
	read := func(ctx context.Context, s *store.Store, _ script.Table) (script.Table, store.Version, error) {
		kept, version, err := store.Read[stored.Scripts](ctx, s, ownScriptsName)
		return kept.Read(), version, err
	}
	return store.NewValueCache(ownScriptsName, store.SettingsLag, read)
}

// OwnScripts returns the scripts that the store has in place of the built-in ones.
func (c *Checker) OwnScripts(ctx context.Context) (script.Table, error) {
	return c.ownScripts.Get(ctx, c.store)
}

// UseScripts makes a table, given as TOML, the store's own. An empty one goes back to the built-in scripts.
func (c *Checker) UseScripts(ctx context.Context, text string) error {
	own, err := script.Parse(text)
	if err != nil {
		return err
	}
	swap := store.Swap{Name: ownScriptsName, Old: store.AnyVersion}
	event := audit.Event{Action: audit.Rules, Detail: "Put the built-in scripts to use"}
	if len(own) > 0 {
		swap.Body = stored.Encode(stored.ScriptsOf(own))
		event.Detail = "Put new scripts to use for " + words.List(own.Codes())
	}
	defer c.ownScripts.Forget()
	_, err = audit.Swap(ctx, c.store, event, swap)
	return err
}

// reword puts some rows' answers into the store's own words. It reads those only if something is flagged.
func (b *batch) reword(ctx context.Context, rows []*row) error {
	if !slices.ContainsFunc(rows, func(r *row) bool { return len(r.Answer.Flags) > 0 }) {
		return nil
	}
	own, err := b.ownScripts(ctx)
	if err != nil {
		return err
	}
	for _, r := range rows {
		risk.Reword(&r.Answer, own)
	}
	return nil
}
