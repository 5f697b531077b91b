package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"namesake/app/files/intake"
	"namesake/app/serve/access"
)

const (
	crowd = 64
	// mostChecks bounds a run however fast the service is. Each is of another applicant.
	mostChecks = 600_000
)

// service measures `namesake serve` on loopback, with every check logged as an application: one client on
// applicants.csv, then a crowd that applies as the people of records.csv while more.csv is being loaded.
func (b *bench) service(span time.Duration) {
	applicants := b.applicantsIn("applicants.csv")
	people := b.applicantsIn("records.csv")
	if b.err != nil {
		return
	}
	server := b.command("serve", "--json", "--listen", "127.0.0.1:0", "--rate", "100000")
	said, err := server.StdoutPipe()
	b.err = errors.Join(err, server.Start())
	if b.err != nil {
		return
	}
	defer func() { b.err = errors.Join(b.err, server.Process.Signal(syscall.SIGTERM), server.Wait()) }()
	var serving struct{ URL string }
	b.err = json.NewDecoder(said).Decode(&serving)
	clients := make([]client, crowd)
	for i := range clients {
		var issued access.Issued
		bank, user := "Bank "+strconv.Itoa(i%8), "officer"+strconv.Itoa(i)
		b.decode(&issued, "token", "add", "--role", "officer", "--days", "1", "--bank", bank, user)
		clients[i] = client{strings.TrimPrefix(serving.URL, "http://"), issued.Token}
	}
	flush := b.flushTime()
	times := b.apply(clients[:1], applicants, span)
	b.report("service, one client", "%s; one disk flush %.3f ms", spread(times), milliseconds(flush))

	loading := b.command("load", b.path("more.csv"))
	if b.err != nil {
		return
	}
	b.err = loading.Start()
	if b.err != nil {
		return
	}
	began := time.Now()
	loaded, memory := make(chan time.Duration, 1), make(chan []int)
	go func() {
		_ = loading.Wait() // The records that arrived are counted below.
		loaded <- time.Since(began)
	}()
	watching, stopWatching := context.WithCancel(context.Background())
	go func() { memory <- watchMemory(watching, server.Process.Pid, span/10) }()
	before := b.recordCount()
	times = b.apply(clients, people, span)
	took := time.Since(began)
	arrived := b.recordCount() - before
	stopWatching()
	_ = loading.Process.Signal(syscall.SIGTERM) // It may have finished.
	rate := float64(len(times)) / took.Seconds()
	b.report("service, 64 clients", "%.0f checks/s for %.0f s, %s", rate, took.Seconds(), spread(times))
	b.report("  loaded meanwhile", "%d records in %.0f s", arrived, min(<-loaded, took).Seconds())
	b.report("  service's own memory", "%v MB", <-memory)
}

func (b *bench) recordCount() int {
	var status struct{ Records int }
	b.decode(&status, "status")
	return status.Records
}

// applicantsIn returns a file's rows as bodies for /v1/match.
func (b *bench) applicantsIn(name string) (bodies [][]byte) {
	file, err := os.Open(b.path(name))
	b.err = errors.Join(b.err, err)
	if b.err != nil {
		return nil
	}
	defer func() { _ = file.Close() }() // It was only read.
	rows := csv.NewReader(file)
	header, err := rows.Read()
	fields := intake.ApplicantFields()
	for err == nil && len(bodies) < mostChecks {
		var row []string
		row, err = rows.Read()
		if err != nil {
			break
		}
		columns := map[string]string{}
		for _, field := range fields {
			if i := slices.Index(header, field.Name); i >= 0 && row[i] != "" && field.Group == intake.Identity {
				columns[field.Name] = row[i]
			}
		}
		body, _ := json.Marshal(columns) // Text always encodes.
		bodies = append(bodies, body)
	}
	if !errors.Is(err, io.EOF) {
		b.err = err
	}
	return bodies
}

type client struct{ address, token string }

// apply shares the applicants among the clients, until they or the time run out. Any status but 200 fails the run.
func (b *bench) apply(clients []client, applicants [][]byte, span time.Duration) []time.Duration {
	if b.err != nil {
		return nil
	}
	var next atomic.Int64
	var group errgroup.Group
	times, end := make([][]time.Duration, len(clients)), time.Now().Add(span)
	for i, c := range clients {
		group.Go(func() (err error) {
			times[i], err = c.keepAlive(end, func() []byte {
				if n := int(next.Add(1)); n <= len(applicants) && time.Now().Before(end) {
					return applicants[n-1]
				}
				return nil
			})
			return err
		})
	}
	b.err = group.Wait()
	return slices.Concat(times...)
}

// keepAlive writes its own requests, to leave the cores to the service.
func (c client) keepAlive(end time.Time, next func() []byte) (times []time.Duration, _ error) {
	conn, err := net.Dial("tcp", c.address)
	if err != nil {
		return nil, err
	}
	defer func() { _ = conn.Close() }() // Every answer has been read.
	if err := conn.SetDeadline(end.Add(time.Minute)); err != nil {
		return nil, err
	}
	replies := bufio.NewReaderSize(conn, 16<<10)
	for body := next(); body != nil; body = next() {
		began := time.Now()
		const request = "POST /v1/match HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s"
		if _, err := fmt.Fprintf(conn, request, c.address, c.token, len(body), body); err != nil {
			return nil, err
		}
		reply, err := http.ReadResponse(replies, nil)
		if err != nil {
			return nil, err
		}
		if reply.StatusCode != http.StatusOK {
			why, _ := io.ReadAll(reply.Body)
			return nil, fmt.Errorf("the service answered %s: %s", reply.Status, why)
		}
		// Closing reads the rest.
		if err := reply.Body.Close(); err != nil {
			return nil, err
		}
		times = append(times, time.Since(began))
	}
	return times, nil
}

// flushTime is the median time to write a page of a file beside the store, and flush it.
func (b *bench) flushTime() time.Duration {
	file, err := os.Create(b.path("flushed"))
	b.err = errors.Join(b.err, err)
	if b.err != nil {
		return 0
	}
	times := make([]time.Duration, 501)
	for i := range times {
		began := time.Now()
		_, err := file.WriteAt(bytes.Repeat([]byte{byte(i)}, 4096), 0)
		b.err = errors.Join(b.err, err, file.Sync())
		times[i] = time.Since(began)
	}
	b.err = errors.Join(b.err, file.Close())
	slices.Sort(times)
	return times[len(times)/2]
}

// watchMemory samples, on Linux, what a process holds apart from the files that it maps.
func watchMemory(ctx context.Context, pid int, every time.Duration) (megabytes []int) {
	anonymous := regexp.MustCompile(`RssAnon:\s*(\d+) kB`)
	for {
		select {
		case <-ctx.Done():
			return megabytes
		case <-time.After(every):
		}
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		if found := anonymous.FindSubmatch(status); found != nil {
			kilobytes, _ := strconv.Atoi(string(found[1]))
			megabytes = append(megabytes, kilobytes>>10)
		}
	}
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func spread(times []time.Duration) string {
	if len(times) == 0 {
		return "no checks"
	}
	slices.Sort(times)
	median, p99 := times[len(times)/2], times[len(times)*99/100]
	return fmt.Sprintf("median %.3f ms, 99th percentile %.3f ms", milliseconds(median), milliseconds(p99))
}

// writeMore writes more.csv: as many records again, of other people and from other sources.
func (b *bench) writeMore() {
	b.run("demo", b.path("more"), "--records", strconv.Itoa(b.records), "--seed", "3")
	text, err := os.ReadFile(b.path("more/records.csv"))
	if b.err == nil {
		more := bytes.ReplaceAll(bytes.TrimSpace(text), []byte("\n"), []byte("\nNew "))
		b.err = errors.Join(err, os.WriteFile(b.path("more.csv"), more, 0o600))
	}
}
