package dev.caraway.translator.ptx;

/** Where a PTX variable lives. */
public enum StateSpace {
  REG,
  PARAM,
  LOCAL,
  SHARED,
  GLOBAL,
  CONST
}
