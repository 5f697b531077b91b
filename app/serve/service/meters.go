package service

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"namesake/app/check"
	"namesake/matching/answer"
)

// meters are labeled only by the service's own words, never by a bank or a user.
type meters struct {
	requests, checks *prometheus.CounterVec
	seconds          *prometheus.HistogramVec
	inProgress       prometheus.Gauge
	handler          http.Handler
}

func newMeters() *meters {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	return &meters{
		handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "namesake_requests_total", Help: "Requests answered.",
		}, []string{"route", "status"}),
		checks: add.NewCounterVec(prometheus.CounterOpts{
			Name: "namesake_checks_total", Help: "Applicants checked.",
		}, []string{"verdict"}),
		inProgress: add.NewGauge(prometheus.GaugeOpts{
			Name: "namesake_requests_in_hand", Help: "Requests being answered.",
		}),
		seconds: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "namesake_request_seconds", Help: "Time to answer a request.",
			Buckets: prometheus.ExponentialBuckets(0.00025, 2, 16),
		}, []string{"route"}),
	}
}

func (m *meters) begin(x *exchange) (end func()) {
	began := time.Now()
	m.inProgress.Inc()
	return func() {
		m.inProgress.Dec()
		m.requests.WithLabelValues(x.Pattern, strconv.Itoa(x.status)).Inc()
		m.seconds.WithLabelValues(x.Pattern).Observe(time.Since(began).Seconds())
	}
}

func (m *meters) count(result any) {
	switch result := result.(type) {
	case *answer.Answer:
		if result.Verdict != "" {
			m.checks.WithLabelValues(string(result.Verdict)).Inc()
		}
	case check.Answers:
		for i := range result.Answers {
			m.count(&result.Answers[i])
		}
	}
}

func (m *meters) report(x *exchange) error {
	x.status = http.StatusOK
	m.handler.ServeHTTP(x.w, x.Request)
	return nil
}
