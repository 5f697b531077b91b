package demo

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"namesake/app"
	"namesake/app/onfile/sources"
	"namesake/app/onfile/watchlists"
	"namesake/app/rights/letter"
	"namesake/app/serve/connect"
)

const storeRecords, storeSeed = 20_000, 1

// Open opens the demo store, which is in the user's cache folder. It is made on first use, and afresh
// each month and whenever the demo changes.
func Open(ctx context.Context) (*app.Desk, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, fmt.Errorf("finding a folder for the demo store: %w", err)
	}
	return openIn(ctx, filepath.Join(cache, "namesake", "demo"), time.Now())
}

func openIn(ctx context.Context, parent string, today time.Time) (*app.Desk, error) {
	folder := filepath.Join(parent, today.Format("2006-01-")+edition())
	if !exists(folder) {
		if err := build(ctx, folder, today); err != nil {
			return nil, fmt.Errorf("making the demo store: %w", err)
		}
		removeOthers(ctx, folder)
	}
	desk, err := connect.Stay(ctx, storeIn(folder))
	if err != nil && !errors.Is(err, app.ErrInUse) && ctx.Err() == nil {
		return nil, fmt.Errorf("%w. Delete %s to have the demo made afresh", err, folder)
	}
	return desk, err
}

// storeIn keeps the secret beside the store, so that the two come and go together.
func storeIn(folder string) app.StoreOptions {
	return app.StoreOptions{Location: filepath.Join(folder, "store"), KeyFile: filepath.Join(folder, "secret.key")}
}

// edition changes with the examples' records and applications, and with any change to the model that shows in a sample.
func edition() string {
	day := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	sample := Population{Records: 200, Seed: storeSeed, Today: day}.district(0).records
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode([]any{sample, ExampleRecords(day), Watchlist()}) // Records always encode.
	fmt.Fprint(hash, storyApplications(), letter.SampleAgency, complaints, declineRates, investigators)
	return fmt.Sprintf("%.4x", hash.Sum(nil))
}

// build fills a draft and renames it, so that the folder is whole or absent.
func build(ctx context.Context, folder string, today time.Time) error {
	if err := os.MkdirAll(filepath.Dir(folder), 0o700); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(filepath.Dir(folder), "draft-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(draft) }()
	options := storeIn(draft)
	options.Create, options.Demo = true, true
	desk, err := app.Open(ctx, options)
	if err != nil {
		return err
	}
	err = Fill(ctx, desk, today)
	if err := errors.Join(err, desk.Close()); err != nil {
		return err
	}
	// Another process may have been first, with the same store.
	if err := os.Rename(draft, folder); err != nil && !exists(folder) {
		return err
	}
	return nil
}

// Fill puts the demo's watchlist and records on a desk: the examples' own, among a population that has
// been applying for some months.
func Fill(ctx context.Context, desk *app.Desk, today time.Time) error {
	if err := desk.PutWatchlists(ctx, []watchlists.Edition{Watchlist()}); err != nil {
		return err
	}
	if err := desk.SetAgency(ctx, letter.SampleAgency); err != nil {
		return err
	}
	examples := ExampleRecords(today)
	others := Population{Records: storeRecords - len(examples) - len(openedAccounts(today)), Seed: storeSeed, Today: today}
	records := examples
	for batch := range others.Batches() {
		records = append(records, batch...)
	}
	if _, err := desk.Put(ctx, records); err != nil {
		return err
	}
	if err := neverGoStale(ctx, desk); err != nil {
		return err
	}
	if err := addHistory(ctx, desk, others); err != nil {
		return err
	}
	if err := playStories(ctx, desk, today); err != nil {
		return err
	}
	return serveConsumers(ctx, desk, records[len(examples):], today)
}

// neverGoStale is because invented banks send no more files.
func neverGoStale(ctx context.Context, desk *app.Desk) error {
	all, err := desk.Sources(ctx)
	for i := 0; i < len(all) && err == nil; i++ {
		err = desk.SetSource(ctx, sources.Settings{Source: all[i].Name, StaleAfterDays: new(sources.Never)})
	}
	return err
}

// removeOthers tidies away earlier demo stores, but none that is open or that a user has loaded records into.
// What it can't remove costs only disk.
func removeOthers(ctx context.Context, current string) {
	parent := filepath.Dir(current)
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		folder := filepath.Join(parent, entry.Name())
		// A young folder may be another process's draft.
		if info, err := entry.Info(); err != nil || folder == current || time.Since(info.ModTime()) < time.Hour {
			continue
		}
		desk, err := app.Open(ctx, storeIn(folder))
		if err != nil {
			continue
		}
		status, err := desk.Status(ctx)
		err = errors.Join(err, desk.Close())
		if err == nil && status.Demo && status.Records <= storeRecords {
			_ = os.RemoveAll(folder)
		}
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
