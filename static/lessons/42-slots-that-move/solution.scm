(import (rnrs) (clos user) (clos core))

(define-class <engine> () ((power :init-value 90)))
(define-class <box> () ((volume :init-value 12)))
(define-class <van> (<engine> <box>) ())

(define (power-of it) (slot-ref it 'power))
(define (volume-of it) (slot-ref it 'volume))

(define van (make <van>))
(print "volume " (volume-of van))
(print "power " (power-of van))
