# SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note
---
name: fpmsr
protocol: genetlink
uapi-header: fpmsr.h

doc: >-
  Count CPU events for the calling thread, through the MSRs of counters leased
  from perf. Every operation needs CAP_PERFMON or CAP_SYS_ADMIN in the initial
  user namespace.

definitions:
  - name: max-events
    type: const
    value: 8
  - name: vendor
    type: enum
    entries: [amd, intel]
  - name: disturbance
    type: enum
    doc: Why a window's counts were withheld.
    value-start: 1
    entries:
      - name: switched
        doc: The thread was switched out.
      - name: evicted
        doc: perf moved a counter, or gave it to another event.
      - name: rewritten
        doc: A selector was overwritten.
      - name: reloaded
        doc: perf reloaded a counter after an overflow.

attribute-sets:
  - name: event
    attributes:
      - name: code
        type: u16
        doc: Required. Up to 0xffe on AMD, and up to 0xff on Intel.
      - name: umask
        type: u8
        doc: 0 if absent.
      - name: counters
        type: u32
        doc: Bit n allows counter n. Any counter if absent.
        checks:
          min: 1
  - name: fpmsr
    attributes:
      - name: pad
        type: pad
      - name: version
        type: string
        doc: The module's release.
      - name: cpu
        type: u32
      - name: vendor
        type: u32
        enum: vendor
      - name: counters
        type: u32
        doc: How many general counters the CPU has.
      - name: width
        type: u32
        doc: Their width in bits.
      - name: core-type
        type: u32
        doc: EAX of CPUID leaf 0x1a, or 0.
      - name: foreign
        type: u32
        doc: Bit n is set if a tool other than perf has enabled counter n.
      - name: event
        type: nest
        nested-attributes: event
        multi-attr: true
      - name: end
        type: flag
      - name: begin
        type: flag
      - name: count
        type: u64
        multi-attr: true
        doc: One for each event, in the lease's order.
      - name: disturbance
        type: u32
        enum: disturbance
      - name: foreign-msr
        type: u32
        multi-attr: true
        doc: For each bit of foreign, the address of that counter's selector.
      - name: foreign-selector
        type: u64
        multi-attr: true
        doc: After each foreign-msr, that selector's value.

operations:
  list:
    - name: get
      doc: >-
        Describe the PMU of a CPU, by default the caller's. A dump describes
        each online CPU.
      attribute-set: fpmsr
      do:
        request:
          attributes: [cpu]
        reply: &description
          attributes: [version, cpu, vendor, counters, width, core-type, foreign,
                       foreign-msr, foreign-selector]
      dump:
        reply: *description
    - name: lease
      doc: >-
        Reserve counters for 1 to max-events events, for the calling thread on
        its current CPU. This replaces the socket's lease and abandons its
        window. A malformed request changes nothing; after any other failure
        the socket holds no lease.
      attribute-set: fpmsr
      do:
        request:
          attributes: [event]
    - name: window
      doc: >-
        End the open window, begin one, or both in that order. An end is
        answered with either the counts or a disturbance, and a begin alone
        with an empty reply.
      attribute-set: fpmsr
      do:
        request:
          attributes: [end, begin]
        reply:
          attributes: [count, disturbance]
    - name: release
      doc: Give up the socket's lease, if any. Closing the socket does the same.
      attribute-set: fpmsr
      do: {}
