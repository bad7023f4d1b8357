using UnityEngine;

namespace Limber.Samples
{
    /// <summary>Put it on an empty object. A mallet beats a drum there, softly and hard by turns.</summary>
    public sealed class DrumDemo : MonoBehaviour
    {
        Transform mallet;

        public int Strikes { get; private set; }

        void Start()
        {
            var drum = gameObject.AddComponent<Instrument>();
            drum.sounds = new[] { Thump() };
            drum.onStrike.AddListener(strike => Debug.Log($"Strike {++Strikes}: {strike.speed:F1} m/s"));
            Model(PrimitiveType.Cylinder, transform, new Vector3(0.34f, 0.0025f, 0.34f));

            // A VR controller, or any other tracked object, would take this one's place.
            mallet = new GameObject("Mallet").transform;
            mallet.SetParent(transform, false);
            mallet.gameObject.AddComponent<StrikingHand>().model = Model(PrimitiveType.Sphere, mallet, Vector3.one * 0.04f);
        }

        void Update()
        {
            float swing = 0.14f + 0.08f * Mathf.Sin(Time.time);
            mallet.localPosition = Vector3.up * (swing * (0.8f + Mathf.Cos(4 * Mathf.PI * Time.time)));
        }

        static Transform Model(PrimitiveType shape, Transform parent, Vector3 size)
        {
            Transform model = GameObject.CreatePrimitive(shape).transform;
            model.SetParent(parent, false);
            model.localScale = size;
            return model;
        }

        static AudioClip Thump()
        {
            const int Rate = 48000;
            var samples = new float[Rate / 2];
            for (int index = 0; index < samples.Length; ++index)
            {
                float time = (float)index / Rate;
                samples[index] = Mathf.Sin(2 * Mathf.PI * (110 * time + 2 * (1 - Mathf.Exp(-30 * time)))) * Mathf.Exp(-12 * time);
            }
            AudioClip clip = AudioClip.Create("Thump", samples.Length, 1, Rate, false);
            clip.SetData(samples, 0);
            return clip;
        }
    }
}
