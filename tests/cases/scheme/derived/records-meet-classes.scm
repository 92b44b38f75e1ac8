(import (rnrs) (clos user) (clos core))
(define-record-type point (fields (mutable x)))

;; A constructor calls make with no initargs, and then sets the fields.
(define-method initialize :after ((p point) initargs) (print initargs " " (slot-bound? p 'x)))
(print (point-x (make-point 1)) " " (eqv? (make-point 1) (make-point 1)))

;; A subclass has the record type's metaclass, under which slots are immutable by default.
(define-class <tag> () ((tag :init-keyword :tag)))
(define-class <tagged> (point <tag>) ())
(define t (make <tagged> :x 1 :tag 'moved))
(print (class-name (class-of <tagged>)) " " (guard (e ((error? e) 'immutable)) (slot-set! t 'tag 0)))

;; A field's accessor goes by index, so it too reaches the wrong slot.
(print (point-x t) " " (slot-ref t 'x))
