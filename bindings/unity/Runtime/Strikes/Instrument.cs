using System;
using Limber.Native;
using UnityEngine;
using UnityEngine.Events;

namespace Limber
{
    public struct Strike
    {
        public StrikingHand hand;
        /// <summary>Of the contact, between frames, on the clock of Time.unscaledTimeAsDouble.</summary>
        public double time;
        /// <summary>Metres a second, into the surface.</summary>
        public float speed;
        /// <summary>From 0 to 1.</summary>
        public float gain;
        public Vector3 position, normal;
        /// <summary>Which of the instrument's parts.</summary>
        public int part;
        /// <summary>0 in the middle of a face, and 1 at the rim.</summary>
        public float edge;
    }

    [Serializable]
    public sealed class StrikeEvent : UnityEvent<Strike> { }

    /// <summary>Sounds as hard as it is struck. It may move, or be carried.</summary>
    [AddComponentMenu("Limber/Instrument")]
    [RequireComponent(typeof(AudioSource))]
    [DefaultExecutionOrder(Order.Sensing)]
    public sealed class Instrument : MonoBehaviour
    {
        public InstrumentPart[] parts = { new InstrumentPart() };

        [Tooltip("From soft to loud, each for an equal band of gain. With none, the Audio Source's own clip.")]
        public AudioClip[] sounds = new AudioClip[0];

        [Tooltip("The hand that carries it, and so never strikes it.")]
        public StrikingHand heldBy;

        [Tooltip("Metres a second. A slower touch is silent.")]
        [Min(0)] public float leastSpeed = 0.2f;

        [Tooltip("The speed of full volume.")]
        [Min(0)] public float fullSpeed = 5;

        [Tooltip("Under 1, soft blows come out louder.")]
        [Range(0.2f, 3)] public float curve = 1;

        public StrikeEvent onStrike = new StrikeEvent();

        [NonSerialized] AudioSource source;
        [NonSerialized] Vector3 position;
        [NonSerialized] Quaternion rotation;

        void Reset() => GetComponent<AudioSource>().playOnAwake = false;
        void OnValidate() => StrikeWorld.Refresh();
        void OnDisable() => StrikeWorld.Remove(this);

        void OnEnable()
        {
            source = GetComponent<AudioSource>();
            StrikeWorld.Add(this);
        }

        internal unsafe Native.Instrument Describe(Pins pins)
        {
            if (parts.Length == 0) throw new LimberException($"{name}: has no parts; add one");
            Api.Check(Api.limber_instrument_defaults(out Native.Instrument instrument, (IntPtr)sizeof(Native.Instrument)));
            instrument.shapes = pins.Of(Array.ConvertAll(parts, part => part.ToLimber()));
            instrument.shapeCount = parts.Length;
            instrument.placement = Handedness.PlacementOf(transform);
            instrument.leastSpeed = Mathf.Max(leastSpeed, 0);
            instrument.fullSpeed = Mathf.Max(fullSpeed, instrument.leastSpeed + 0.01f);
            instrument.curve = Mathf.Max(curve, 0);
            position = transform.position;
            rotation = transform.rotation;
            return instrument;
        }

        internal void Move(Handle world, int instrument)
        {
            // Unity's == overlooks small changes, which would make a slow turn jerky.
            if (transform.position.Equals(position) && transform.rotation.Equals(rotation)) return;
            position = transform.position;
            rotation = transform.rotation;
            Xform placement = Handedness.PlacementOf(transform);
            Api.Check(Api.limber_touch_place(world, instrument, ref placement));
        }

        internal void Sound(Strike strike)
        {
            int band = Mathf.Min((int)(strike.gain * sounds.Length), sounds.Length - 1);
            AudioClip clip = band >= 0 ? sounds[band] : source.clip;
            // One-shots overlap, so a new blow does not cut off the last.
            if (clip != null && source.isActiveAndEnabled) source.PlayOneShot(clip, strike.gain);
            onStrike.Invoke(strike);
        }

        void OnDrawGizmosSelected()
        {
            foreach (InstrumentPart part in parts) part.DrawGizmo(transform);
        }
    }
}
